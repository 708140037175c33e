// Fire adds its emission, and is not lit. Flames cut that into tongues that rise.
#include "shade.glsl"

uniform float flames; // 0 to 1
uniform float time;
uniform vec3 part_corner, part_size;

out vec4 pixel;

// Noise that rises, and rises faster the finer it is. It is stretched upward, and sways.
float turbulence(vec2 at) {
	at.x += 0.35 * (value_noise(vec2(at.x * 1.3, at.y * 1.5 - 1.7 * time) + 31.0) - 0.5) * (0.3 + at.y);
	return 0.52 * value_noise(vec2(at.x * 4.0, at.y * 2.0 - 2.1 * time))
		+ 0.31 * value_noise(vec2(at.x * 9.0, at.y * 4.5 - 5.6 * time) + 11.0)
		+ 0.17 * value_noise(vec2(at.x * 19.0, at.y * 9.0 - 12.0 * time) + 23.0);
}

// Heat is 1 in the core, low down, and falls to 0 at the tips and around the outline.
float heat_at(vec3 view) {
	float size = max(part_size.y, 0.25 * max(part_size.x, part_size.z));
	vec3 local = (v_position - part_corner - vec3(0.5, 0.0, 0.5) * part_size) / size;
	vec3 right = normalize(vec3(view.z, 0.0, -view.x) + vec3(1e-4, 0.0, 0.0));
	float across = dot(local, right);
	float side = abs(across) * size / max(0.5 * dot(abs(right), part_size), 1e-6);
	float height = local.y * size / max(part_size.y, 1e-6);

	// The near and the far side of a shape burn differently, and so do the items of a line-up.
	float noise = turbulence(vec2(across + 0.37 * dot(local, cross(right, vec3(0.0, 1.0, 0.0))) + 5.0 * v_item.w, local.y));
	float body = 1.0 - 0.72 * height - 0.55 * side * side;
	float heat = unit_clamp(1.5 * body - 2.0 * (1.0 - smoothstep(0.2, 0.8, noise)) * (0.36 + 0.36 * height));
	float outline = smoothstep(0.0, 0.5, abs(dot(normalize(v_normal), view)));
	return heat * outline * (1.0 - smoothstep(0.85, 1.0, max(side, height))) * smoothstep(-0.03, 0.1, height);
}

void main() {
	Fragment f = shade_fragment();
	vec3 light = f.emission;
	if (flames > 0.0) {
		// The flames take their colour from the emission around, and their pattern from the noise.
		float broad = log2(float(textureSize(light_map, 0).x)) - 2.0;
		vec3 color = textureLod(light_map, v_uvs.zw, broad).rgb;
		float strength = largest(color);
		float heat = heat_at(normalize(eye - v_position - v_item.xyz));
		// As on film, a hot flame fills one colour after another: red turns to orange, yellow and nearly white.
		vec3 hue = 1.0 - exp(-color / max(strength, 1e-6) * (0.8 + 5.0 * heat * heat) - 0.2 * heat * heat * heat * heat);
		vec3 flame = hue * sqrt(strength) * smoothstep(0.0, 0.12, heat) * (0.9 + 0.9 * heat);
		light = mix(light, flame * glow_of(unpack_condition(v_condition), material.emission_max), flames);
	}
	pixel = vec4(storable(light * f.alpha), 0.0);
}
