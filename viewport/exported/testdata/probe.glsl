// Shades the points of a table, one to a cell of a 32 by 32 grid. The test puts a read of the table in place of each $name.

vec4 read_table(vec2 uv);

float near_level(float lod, float level) {
	return unit_clamp(1.0 - abs(lod - level));
}

vec3 table_sky(float u, float lod) {
	return near_level(lod, 0.0) * $sky0 + near_level(lod, 1.0) * $sky1 + near_level(lod, 2.0) * $sky2 + near_level(lod, 3.0) * $sky3 +
		near_level(lod, 4.0) * $sky4 + near_level(lod, 5.0) * $sky5 + near_level(lod, 6.0) * $sky6 + near_level(lod, 7.0) * $sky7 +
		near_level(lod, 8.0) * $sky8;
}

vec3 probe(vec3 at) {
	float u = (floor(at.x * 32.0) + 32.0 * floor(at.y * 32.0) + 0.5) / 1024.0;
	Condition c = unpack_condition($condition);
	Texels t = Texels($albedo, $optics, $colormap, $zones, $light.a);
	Surface made = made_surface(t, $team_primary, $team_secondary, $material_ageing_strength, $material_film_microns);
DECAY
	// This changes nothing, but holds back the reads that follow. Cycles has no room for all of a point's inputs at once.
	u = min(u, 2.0 + abs(own.albedo.r));
	float above = plane_mask($position, $plane_normal, $plane_height, $plane_offset, $plane_size, $detail.a);
	Surface s = blend_surfaces(Surface($under_albedo.rgb, $under_optics, 0.0), own, above);
	vec4 grain = detail_grain($detail.rgb, t.zones.b, $material_detail_gain);
	float facing = facing_of($normal, $view);
	float power = phong_power(s.optics.w, grain.a);
	Reflectance r = reflectance_of(s, facing, vec3(0.0));
	Incoming sun = sun_light($normal, $view, $sun_direction, $sun_color, power, 1024.0 * $sun_power);
	vec3 around = table_sky(u, ambient_lod(t.occlusion));
	Incoming sky = sky_light(around, table_sky(u, reflection_lod(power)), $ground_color, t.occlusion, grain.rgb, facing, s.optics.w);
	return reflected_light(r, sun, sky) + $light.rgb * glow_of(c, $material_emission_max) * bare * above;
}
