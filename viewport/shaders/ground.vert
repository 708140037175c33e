layout(location = 0) in vec2 corner;

uniform mat4 camera;
uniform vec3 floor_corner;
uniform vec2 floor_size;

out vec3 v_world;
out vec2 v_uv;

void main() {
	v_uv = corner;
	v_world = floor_corner + vec3(corner.x * floor_size.x, 0.0, corner.y * floor_size.y);
	gl_Position = camera * vec4(v_world, 1.0);
}
