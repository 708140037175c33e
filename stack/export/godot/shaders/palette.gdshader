// Draws a model that was baked for a look. UV is a place in the palette's first
// block, and UV2 is the wear threshold and the crevice.
shader_type spatial;
render_mode cull_disabled;

#include "surface.gdshaderinc"
#include "condition.gdshaderinc"
#include "lighting.gdshaderinc"
#include "palette.gdshaderinc"
#include "instance.gdshaderinc"

uniform vec3 material_grime_color; // linear, as all colours here are
uniform vec3 material_dust_color;
uniform float material_emission_max = 1.0;
uniform sampler2D base_map : source_color, filter_linear, repeat_disable;
uniform sampler2D orm_map : filter_linear, repeat_disable;
uniform sampler2D emission_map : source_color, filter_linear, repeat_disable;

// The condition only blends optics, so they may as well be occlusion, roughness and metal.
Surface palette_cell(vec2 at) {
	return Surface(from_godot(texture(base_map, at).rgb), texture(orm_map, at), 0.0);
}

void fragment() {
	Condition c = unpack_condition(v_condition);
	vec2 intact_at = palette_uv(UV, 0.0, c.dead);
	vec2 worn_at = palette_uv(UV, 1.0, c.dead);
	float share = worn_share(c.wear, UV2.x, length(vec2(dFdx(UV2.x), dFdy(UV2.x))));
	float up = (INV_VIEW_MATRIX * vec4(normalize(NORMAL), 0.0)).y;
	Surface s = in_condition(c, palette_cell(intact_at), palette_cell(worn_at), share, UV2.y, up, material_grime_color, material_dust_color);
	vec3 emit = mix(from_godot(texture(emission_map, intact_at).rgb), from_godot(texture(emission_map, worn_at).rgb), share);

	ALBEDO = to_godot(s.albedo);
	AO = s.optics.x;
	ROUGHNESS = s.optics.y;
	METALLIC = s.optics.z;
	EMISSION = to_godot(emit * glow_of(c, material_emission_max));
}
