shader_type spatial;
render_mode cull_disabled;

#include "textures.gdshaderinc"

void fragment() {
	Point p = read_point(vec4(UV, UV2), VERTEX, mat3(TANGENT, BINORMAL, NORMAL), VIEW_MATRIX[1].xyz);
	NORMAL = p.normal;
	ROUGHNESS = p.roughness;
	SPECULAR = p.specular;
	AO = p.occlusion;
	ALBEDO = to_godot(p.seen);
	METALLIC = p.surface.optics.x;
	EMISSION = to_godot(p.emission);
	BACKLIGHT = vec3(material_translucency);
	ALPHA = p.alpha;
	ALPHA_SCISSOR_THRESHOLD = 0.5;
}
