// Best-fit normals (Kaplanyan 2010): each is stored at the length that eight bits round best.
in vec3 v_normal;

uniform sampler2D best_fit;

out vec4 pixel;

void main() {
	vec3 normal = gl_FrontFacing ? v_normal : -v_normal;
	vec3 size = abs(normal);
	float major = max(size.x, max(size.y, size.z));
	vec2 minors = size.x == major ? size.yz : size.y == major ? size.xz : size.xy;
	pixel = vec4(0.5 + 0.5 * (normal / major) * texture(best_fit, minors / major).r, 1.0);
}
