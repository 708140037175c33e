// Lays a part flat on the 2D view.
layout(location = 2) in vec4 uvs;

uniform vec4 placement;
uniform mat3 subject_tiling;
uniform bool on_object_uvs;

void main() {
	vec2 uv = (subject_tiling * vec3(on_object_uvs ? uvs.zw : uvs.xy, 1.0)).xy;
	gl_Position = vec4(2.0 * (uv - placement.zw) / placement.xy - 1.0, 0.0, 1.0);
}
