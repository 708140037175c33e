// Depth alone, for parts with holes.
#include "texels.glsl"
#include "parallax.glsl"

uniform vec3 eye;

void main() {
	if (coverage(with_parallax(facing_normal(), normalize(eye - v_position - v_item.xyz))) < 0.5) {
		discard;
	}
}
