// What the solid shader and that of leaves share.
#include "shade.glsl"
#include "sparkle.glsl"

vec3 opaque_light(Fragment f) {
	vec3 world = v_position + v_item.xyz;
	vec3 tint = sun_tint(world);
	vec3 light = reflected_light(f.lit.reflectance, Incoming(f.lit.sun.diffuse * tint, f.lit.sun.specular * tint), f.lit.sky);
#ifdef SPARKLE
	float pixel = max(length(dFdx(v_position)), length(dFdy(v_position)));
	// Grains go under what covers a dead or worn surface.
	Condition c = unpack_condition(v_condition);
	float fresh = (1.0 - 0.8 * c.wear) * (1.0 - c.dead);
	vec3 sun = min(4.0 * f.lit.sun.diffuse, sun_color) * tint;
	light += fresh * sun * glints(v_position, facing_normal(), normalize(eye - world), sun_direction, pixel);
#endif
	return light + f.emission;
}
