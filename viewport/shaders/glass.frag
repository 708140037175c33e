// Glass reflects, and tints what the refraction pass has put behind it.
#include "shade.glsl"
#include "through.glsl"
#include "materials/see_through.glsl"

uniform bool only_tints; // as over fire, which is drawn apart from all else

void main() {
	Fragment f = shade_fragment();
	Reflectance r = f.lit.reflectance;
	vec3 light = f.emission + reflected_light(glass_reflectance(f.surface, r), f.lit.sun, f.lit.sky);
	bool hole = f.alpha < 0.5;
	write_through(hole || only_tints ? vec3(0.0) : light, hole ? vec3(1.0) : glass_transmission(f.surface, r));
}
