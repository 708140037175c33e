// Leaves are drawn as solids are, with the light that leaks through from behind.
#include "opaque.glsl"
#include "materials/see_through.glsl"

uniform float translucency;

out vec4 pixel;

void main() {
	Fragment f = shade_fragment();
	// One step of the ambient cubemap is plenty for light that a leaf has scattered.
	vec3 behind = sun_color * f.sunlit * max(-dot(f.normal, sun_direction), 0.0) + read_ambient(-f.normal, 8.0) * f.occlusion;
	pixel = vec4(storable(opaque_light(f) + leaf_glow(f.lit.reflectance, behind, translucency)), 0.0);
}
