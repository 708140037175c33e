layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 uvs;
layout(location = 3) in vec4 material_tangent;
layout(location = 4) in vec4 object_tangent;
layout(location = 5) in vec4 item; // offset, and the item's number
layout(location = 6) in vec4 condition;

uniform mat4 camera;

// Passes meet each other's depths exactly.
invariant gl_Position;
out vec3 v_position;
out vec3 v_normal;
out vec4 v_uvs;
out vec4 v_material_tangent;
out vec4 v_object_tangent;
flat out vec4 v_item;
flat out vec4 v_condition;

void main() {
	v_position = position;
	v_normal = normal;
	v_uvs = uvs;
	v_material_tangent = material_tangent;
	v_object_tangent = object_tangent;
	v_item = item;
	v_condition = condition;
	gl_Position = camera * vec4(position + item.xyz, 1.0);
}
