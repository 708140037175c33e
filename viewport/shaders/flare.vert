layout(location = 0) in vec2 corner; // 0 to 1

uniform vec4 placement; // half size and centre, in clip space

out vec2 v_at; // −1 to 1

void main() {
	v_at = 2.0 * corner - 1.0;
	gl_Position = vec4(v_at * placement.xy + placement.zw, 0.0, 1.0);
}
