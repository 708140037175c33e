// One axis of a blur that stops at steps in depth.
#include "depth.glsl"

uniform sampler2D source;
uniform vec2 axis;
uniform float radius;

out vec4 pixel;

void main() {
	ivec2 centre = ivec2(gl_FragCoord.xy);
	float depth = depth_at(centre);
	vec2 sum = vec2(0.0);
	for (int i = -2; i <= 2; i++) {
		ivec2 at = clamp(centre + i * ivec2(axis), ivec2(0), textureSize(source, 0) - 1);
		float weight = (4.0 - abs(float(i))) * max(1.0 - 4.0 * abs(depth_at(at) - depth) / radius, 1e-4);
		sum += weight * vec2(texelFetch(source, at, 0).r, 1.0);
	}
	pixel = vec4(sum.x / sum.y);
}
