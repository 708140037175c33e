#include "shade.glsl"
#include "materials/see_through.glsl"

uniform bool is_fire; // or else glass

layout(location = 0, index = 0) out vec4 added;
layout(location = 0, index = 1) out vec4 passed;

void main() {
	Fragment f = shade_fragment();
	Reflectance r = f.lit.reflectance;
	vec3 light = f.emission, through = vec3(0.0);
	if (is_fire) {
		light *= f.alpha;
		through = vec3(1.0);
	} else if (f.alpha < 0.5) {
		light = vec3(0.0);
		through = vec3(1.0);
	} else {
		light += reflected_light(glass_reflectance(f.surface, r), f.lit.sun, f.lit.sky);
		through = glass_transmission(f.surface, r);
	}
	added = vec4(storable(light), 0.0);
	passed = vec4(through, 1.0);
}
