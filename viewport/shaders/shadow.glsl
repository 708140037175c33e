uniform sampler2DShadow shadow_map;
uniform mat4 shadow_matrix; // from the world to the map's coordinates and depth
uniform vec2 shadow_tap;    // moves from frame to frame, which widens the bilinear filter into a round one

float sun_visibility(vec3 position) {
	vec3 at = (shadow_matrix * vec4(position, 1.0)).xyz;
	at.z = min(at.z, 1.0); // the ground goes on past the far plane
	return texture(shadow_map, at + vec3(shadow_tap, 0.0));
}
