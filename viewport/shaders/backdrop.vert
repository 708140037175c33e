// The backdrop is soft, so it is shaded at the corners of a grid that lies on the far plane.
layout(location = 0) in vec2 corner;
layout(location = 1) in vec3 color;

out vec3 v_color;

void main() {
	v_color = color;
	gl_Position = vec4(2.0 * corner - 1.0, 1.0, 1.0);
}
