// Three random numbers from 0 to 1 (Jarzynski and Olano 2020).
vec3 random_of(ivec3 cell) {
	uvec3 v = uvec3(cell) * 1664525u + 1013904223u;
	v += v.yzx * v.zxy;
	v ^= v >> 16u;
	v += v.yzx * v.zxy;
	return vec3(v >> 8u) / 16777216.0;
}

// Smooth noise from 0 to 1, with about one bump in each unit square.
float value_noise(vec2 at) {
	ivec2 cell = ivec2(floor(at));
	vec2 t = smoothstep(0.0, 1.0, fract(at));
	return mix(
		mix(random_of(ivec3(cell, 0)).x, random_of(ivec3(cell + ivec2(1, 0), 0)).x, t.x),
		mix(random_of(ivec3(cell + ivec2(0, 1), 0)).x, random_of(ivec3(cell + ivec2(1, 1), 0)).x, t.x), t.y);
}

// Noise from 0 to 1 that differs most between neighbouring pixels (Jimenez 2014).
float pixel_noise() {
	return fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715))));
}

// One of some points that cover the unit disc evenly (Vogel 1979). Spin counts turns.
vec2 disc_point(int i, int count, float spin) {
	float angle = 2.3999632 * float(i) + 6.2831853 * spin;
	return sqrt((float(i) + fract(7.0 * spin)) / float(count)) * vec2(cos(angle), sin(angle));
}
