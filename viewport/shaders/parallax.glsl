uniform float parallax_depth;
uniform vec2 has_height; // of relief and of forms: 1, or 0 for a flat one, which then takes no steps

// A step across the surface, as so many pixels right and down. Screen
// derivatives then carry it into any UV set, under any tiling.
vec2 in_pixels(vec3 offset, vec3 dx, vec3 dy) {
	vec3 area = cross(dx, dy);
	return vec2(dot(cross(offset, dy), area), dot(cross(dx, offset), area)) / max(dot(area, area), 1e-36);
}

// How long one repeat of a texture is on the model.
float texture_width(vec2 uv, float pixel_area) {
	vec2 dx = dFdx(uv), dy = dFdy(uv);
	return sqrt(pixel_area / max(abs(dx.x * dy.y - dx.y * dy.x), 1e-30));
}

// Returns the UVs at which the line of sight meets the two height maps, whose depths add.
vec4 with_parallax(vec3 normal, vec3 view) {
	const int most_steps = 20;
	vec3 dx = dFdx(v_position), dy = dFdy(v_position);
	float pixel_area = length(cross(dx, dy));
	vec2 widths = vec2(texture_width(placed(relief_tiling, v_uvs.xy), pixel_area), texture_width(v_uvs.zw, pixel_area)) * has_height;
	float deepest = parallax_depth * (widths.x + widths.y);
	vec2 shares = widths / max(widths.x + widths.y, 1e-20);

	float facing = dot(normal, view);
	vec2 pixels = in_pixels((normal * facing - view) * (deepest / max(facing, 0.2)), dx, dy);
	vec4 travel = dFdx(v_uvs) * pixels.x + dFdy(v_uvs) * pixels.y;
	int steps = clamp(int(ceil(min(0.5 * length(pixels), 1e3))), 1, most_steps);
	float stride = 1.0 / float(steps);

	float depth = 0.0, gap = 0.0, last_gap = 0.0;
	for (int i = 0; i <= min(steps, most_steps); i++) {
		vec4 uvs = v_uvs + travel * depth;
		vec2 heights = vec2(textureLod(relief_map, placed(relief_tiling, uvs.xy), 0.0).b, textureLod(forms_map, uvs.zw, 0.0).a);
		gap = dot(1.0 - heights, shares) - depth;
		if (!(gap > 1e-4) || i == steps) {
			break;
		}
		last_gap = gap;
		depth += stride;
	}
	depth = max(depth + stride * gap / max(last_gap - gap, 1e-6), 0.0);
	return v_uvs + travel * depth;
}
