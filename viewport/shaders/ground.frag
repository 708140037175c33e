// Darkens the backdrop by the sun and the sky that the items hide from the ground.
#include "shadow.glsl"

in vec3 v_world;
in vec2 v_uv;

uniform sampler2D contact_map;
uniform vec4 contact_placement; // scale and offset, from the world's X and Z
uniform vec3 sun_share;         // of the light on open ground

out vec4 pixel;

void main() {
	float sunlit = 1.0;
#ifdef SHADOWS
	sunlit = sun_visibility(v_world);
#endif
	float open_sky = texture(contact_map, v_world.xz * contact_placement.xy + contact_placement.zw).r;
	vec2 inside = smoothstep(0.0, 0.08, min(v_uv, 1.0 - v_uv));
	pixel = vec4(mix(vec3(1.0), mix(vec3(open_sky), vec3(sunlit), sun_share), inside.x * inside.y), 1.0);
}
