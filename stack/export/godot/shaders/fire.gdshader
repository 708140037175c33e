shader_type spatial;
render_mode unshaded, blend_add, cull_disabled;

#include "textures.gdshaderinc"

void fragment() {
	Point p = read_point(vec4(UV, UV2), VERTEX, mat3(TANGENT, BINORMAL, NORMAL), VIEW_MATRIX[1].xyz);
	ALBEDO = to_godot(p.emission);
	ALPHA = p.alpha;
}
