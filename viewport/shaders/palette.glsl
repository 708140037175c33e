// The palette path: the first UV is a place in a look's palette, and the second is (threshold, crevice).
#include "materials/palette.glsl"

uniform sampler2D palette_base, palette_orm, palette_emission;

Fragment from_palette(Condition c, vec3 normal) {
	vec2 intact = palette_uv(v_uvs.xy, 0.0, c.dead), worn = palette_uv(v_uvs.xy, 1.0, c.dead);
	vec3 intact_orm = texture(palette_orm, intact).rgb, worn_orm = texture(palette_orm, worn).rgb;
	float share = worn_share(c.wear, v_uvs.z, change_per_pixel(v_uvs.z));

	Fragment f;
	f.alpha = 1.0;
	f.normal = normal;
	f.surface = in_condition(c,
		palette_surface(texture(palette_base, intact).rgb, intact_orm), palette_surface(texture(palette_base, worn).rgb, worn_orm),
		share, v_uvs.w, normal.y, material.grime_color, material.dust_color);
	f.emission = mix(texture(palette_emission, intact).rgb, texture(palette_emission, worn).rgb, share) * glow_of(c, material.emission_max);
	f.occlusion = mix(intact_orm.r, worn_orm.r, share);
	return f;
}
