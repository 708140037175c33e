// Weathered decay for a fragment: it reads the two textures and the noises that the shared function takes.

uniform sampler2D weather_map, aged_map;

struct Fraying {
	vec4 noise; // as Exposure has it
	vec3 grain; // about 0
	float footprint;
};

Fraying read_fraying(vec3 normal, vec3 shift) {
	vec3 place = v_position * wear_scale;
	vec3 p = fine_place(place, shift);
	vec3 weights = triplanar_weights(normal);
	vec4 reads = weights.x * textureLod(detail_map, p.zy, 0.0) + weights.y * textureLod(detail_map, p.xz + 0.37, 0.0) +
		weights.z * textureLod(detail_map, p.xy + 0.71, 0.0);
	reads = clamp(0.5 + (reads - 0.5) / max(length(weights), 1e-9), 0.0, 1.0); // as blend_noises does
	float footprint = sqrt(length(dFdx(p)) * length(dFdy(p))) * float(textureSize(detail_map, 0).x);
	float streak = textureLod(detail_map, streak_place(place, shift), 0.0).r;
	return Fraying(
		vec4(broad_noise(place, shift), streak, filtered_noises(reads.rb, footprint)),
		(grains_of(reads) - 0.5) / max(1.4 * footprint, 1.0),
		footprint);
}

// The direction along the surface in which a value grows.
vec3 gradient_of(float value, vec3 normal) {
	vec3 across = cross(dFdy(v_position), normal), down = cross(normal, dFdx(v_position));
	return sign(dot(dFdx(v_position), across)) * (dFdx(value) * across + dFdy(value) * down);
}

// Weathers a surface and its normal, and returns the share of it that is still bare. Only the breakable share can break.
float weather_fragment(inout Surface s, inout vec3 normal, Texels t, vec2 tiled, vec2 object_uv, Condition c, float breakable) {
	vec3 shift = item_shift(v_item.w);
	Fraying fraying = read_fraying(normalize(v_normal), shift);
	vec4 weather = texture(weather_map, object_uv);
	weather.a = mix(1.0, weather.a, breakable);
	Exposure x = exposure_of(t, weather, texture(aged_map, tiled), fraying.noise, shift, normal.y);
	float depth = break_depth(x, c);
	Weathered w = weathered(s, x, weathering, c, depth, break_edge(change_per_pixel(depth), fraying.footprint));
	s = w.surface;
	normal = weathered_normal(normal, w, gradient_of(depth, normalize(v_normal)), fraying.grain);
	return w.bare;
}
