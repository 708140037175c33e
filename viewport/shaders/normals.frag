// Best-fit normals (Kaplanyan 2010): each is stored at the length that eight bits round best.
in vec3 v_normal;

uniform sampler2D best_fit;

out vec4 pixel;

void main() {
	vec3 normal = gl_FrontFacing ? v_normal : -v_normal;
	vec3 size = abs(normal);
	float major = max(size.x, max(size.y, size.z));
	vec2 minors = size.x == major ? size.yz : size.y == major ? size.xz : size.xy;
	vec3 fitted = normal / major * texture(best_fit, minors / major).r;
	pixel = vec4((128.0 + 127.0 * fitted) / 255.0, 1.0);
}
