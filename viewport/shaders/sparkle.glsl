// Grains too small to draw, which catch the sun one by one. They are fixed to the model, so they hold still while the view does.

uniform float sparkle; // 0 to 1

// Each cell of a grid holds one grain, drawn as a spot a pixel wide. It glints for a few degrees of the half vector.
float grain_glint(vec3 position, vec3 normal, vec3 halfway, float pixel, float level) {
	float side = exp2(level);
	vec3 cell = floor(position / side);
	vec3 random = random_of(ivec3(cell) + 97 * int(level));
	vec3 offset = position - (cell + 0.3 + 0.4 * random.yzx) * side;
	offset -= normal * dot(offset, normal);
	float spot = exp(-2.2 * dot(offset, offset) / (pixel * pixel));
	float miss = abs(fract(dot(halfway, 3.0 * random - 1.5) + 37.0 * random.x) - 0.5);
	return spot * random.z * random.z * random.z * max(1.0 - miss / (0.05 * sparkle), 0.0);
}

// The share of the sun's colour that glints at a point. Pixel is a pixel's width there. Cells stay
// about four pixels wide at any distance, by fading between two grids as mips do.
float glints(vec3 position, vec3 normal, vec3 view, vec3 toward_sun, float pixel) {
	const float brightness = 14.0;
	vec3 halfway = normalize(view + toward_sun + 1e-6 * normal);
	float level = log2(4.0 * max(pixel, 1e-9));
	float fine = grain_glint(position, normal, halfway, pixel, floor(level));
	float coarse = grain_glint(position, normal, halfway, pixel, floor(level) + 1.0);
	float facing = max(dot(normal, halfway), 0.0);
	return brightness * facing * facing * mix(0.6 * fine, 2.0 * coarse, fract(level));
}
