vec4 texel_from_godot(vec4 texel) {
	return vec4(from_godot(texel.rgb), texel.a);
}

// The position and the tangent frame are in view space.
Fragment fragment_of(vec4 uvs, vec3 position, mat3 frame, mat4 to_world, bool is_front) {
	mat3 turned = mat3(to_world) * frame;
	return Fragment(
		uvs.xy, uvs.zw, v_position, v_normal,
		(to_world * vec4(position, 1.0)).xyz, normalize(turned[2]), turned[0], turned[1], normalize(mat3(to_world) * -position),
		is_front ? 1.0 : -1.0, v_condition, v_seed);
}
