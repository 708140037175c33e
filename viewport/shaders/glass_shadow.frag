// Glass as the sun sees it: what it lets through, where nothing solid stands before it.
#include "shade.glsl"
#include "materials/see_through.glsl"

out vec4 pixel;

void main() {
	Fragment f = shade_fragment();
	vec3 through = glass_transmission(f.surface, f.lit.reflectance);
	pixel = vec4(mix(vec3(1.0), through, f.sunlit * step(0.5, f.alpha)), 1.0);
}
