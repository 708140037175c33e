// Darkens the backdrop by the sun and the sky that the items hide from the ground.
#include "shadow.glsl"

in vec3 v_world;
in vec2 v_uv;

uniform sampler2D contact_map;
uniform vec4 contact_placement; // scale and offset, from the world's X and Z
uniform float contact_strength;
uniform vec3 sun_share;         // of the light on open ground

out vec4 pixel;

void main() {
	vec3 sunlit = vec3(1.0);
#ifdef SHADOWS
	sunlit = sun_visibility(v_world) * sun_tint(v_world);
#endif
	float open_sky = mix(1.0, texture(contact_map, v_world.xz * contact_placement.xy + contact_placement.zw).r, contact_strength);
	vec2 inside = smoothstep(0.0, 0.08, min(v_uv, 1.0 - v_uv));
#ifdef CANOPY
	inside *= 1.0 - smoothstep(0.4, 1.0, length(2.0 * v_uv - 1.0));
#endif
	vec3 left = mix(vec3(1.0), mix(vec3(open_sky), sunlit, sun_share), inside.x * inside.y);
	pixel = vec4(left, min(left.r, min(left.g, left.b)));
}
