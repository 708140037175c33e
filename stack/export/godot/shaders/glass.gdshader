// Blending cannot tint what is behind, so glass reads it from the screen.
// A second face would replace the first, so depth is drawn and the nearest wins.
shader_type spatial;
render_mode cull_disabled, depth_draw_always;

#include "textures.gdshaderinc"

uniform sampler2D screen_map : hint_screen_texture, filter_linear, repeat_disable;

void fragment() {
	Point p = read_point(vec4(UV, UV2), VERTEX, mat3(TANGENT, BINORMAL, NORMAL), VIEW_MATRIX[1].xyz);
	Reflectance r = reflectance_of(p.surface, facing_of(p.normal, VIEW), vec3(1.0));
	float cloudy = 1.0 - p.surface.optics.y;
	NORMAL = p.normal;
	ROUGHNESS = p.roughness;
	SPECULAR = p.specular;
	AO = p.occlusion;
	ALBEDO = to_godot(p.seen * cloudy);
	METALLIC = p.surface.optics.x * cloudy;
	EMISSION = to_godot(p.emission + from_godot(textureLod(screen_map, SCREEN_UV, 0.0).rgb) * glass_transmission(p.surface, r));
	ALPHA = step(0.5, p.alpha);
}
