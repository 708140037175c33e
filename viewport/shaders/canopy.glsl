// Shade from trees or buildings that stand out of sight, between the sun and the model.

uniform mat4 canopy_matrix; // from the world to the sun's view of it, in sizes of the model, with Y up
uniform bool canopy_is_trees;
uniform float canopy_blur; // half the width of the penumbra, in the same units

// Clumps of leaves, with round spots of sun where small gaps work as pinholes.
float through_trees(vec2 at) {
	const mat2 turn = mat2(0.8, 0.6, -0.6, 0.8);
	float gap = 0.5 * value_noise(2.3 * at + 7.3) + 0.3 * value_noise(turn * at * 8.0) + 0.2 * value_noise(at * turn * 19.0);
	float edge = 0.035 + 1.2 * canopy_blur;
	return mix(smoothstep(0.49 - edge, 0.49 + edge, gap), 0.5, smoothstep(0.04, 0.2, canopy_blur));
}

// A row of roofs, with gables and alleys, whose skyline crosses the model.
float over_buildings(vec2 at) {
	const float houses_per_unit = 1.15;
	float along = at.x * houses_per_unit + 0.18;
	float within = 0.5 - abs(fract(along) - 0.5);
	vec3 house = random_of(ivec3(floor(along), 5, 0));
	float roof = 0.4 * house.x - 0.3 + 0.5 * step(0.4, house.y) * within;
	float outside = max(at.y - roof, 0.07 - within);
	return smoothstep(-canopy_blur, canopy_blur, outside);
}

float canopy_visibility(vec3 position) {
	vec2 at = (canopy_matrix * vec4(position, 1.0)).xy;
	return canopy_is_trees ? through_trees(at) : over_buildings(at);
}
