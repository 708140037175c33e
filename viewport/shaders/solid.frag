// The depth pass has cut out the holes already, so each pixel is shaded once and none is discarded.
#include "shade.glsl"

out vec4 pixel;

void main() {
	Fragment f = shade_fragment();
	pixel = vec4(storable(reflected_light(f.lit.reflectance, f.lit.sun, f.lit.sky) + f.emission), 1.0);
}
