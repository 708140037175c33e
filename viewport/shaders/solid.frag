// The depth pass has cut out the holes already, so each pixel is shaded once and none is discarded.
#include "opaque.glsl"

out vec4 pixel; // alpha is how much of the backdrop shows

void main() {
	pixel = vec4(storable(opaque_light(shade_fragment())), 0.0);
}
