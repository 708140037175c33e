// Scalable Ambient Obscurance (McGuire, Mara and Luebke 2012).
#include "depth.glsl"
#include "random.glsl"

in vec2 v_uv;

uniform sampler2D normals;
uniform mat3 rays;
uniform float radius;       // in the world
uniform float pixels_across; // that one unit spans at depth 1
uniform float spin;

out vec4 pixel;

vec3 position_at(ivec2 at) {
	vec2 size = vec2(textureSize(depths, 0));
	return rays * vec3(2.0 * (vec2(at) + 0.5) / size - 1.0, 1.0) * depth_at(at);
}

void main() {
	const int taps = 11;
	const float turns = 7.0, strength = 3.0; // a right-angled corner then loses about half of the sky, as it should
	ivec2 at = ivec2(gl_FragCoord.xy);
	vec3 centre = position_at(at);
	vec3 normal = normalize(255.0 * texelFetch(normals, at, 0).rgb - 128.0);
	float reach = radius * pixels_across / depth_at(at);
	float start = spin + pixel_noise();
	float sum = 0.0;
	for (int i = 0; i < taps; i++) {
		float along = (float(i) + 0.5) / float(taps);
		float angle = 6.2831853 * (along * turns + start);
		vec3 v = (position_at(at + ivec2(round(along * reach * vec2(cos(angle), sin(angle))))) - centre) / radius;
		float falloff = max(1.0 - dot(v, v), 0.0);
		sum += falloff * falloff * falloff * max((dot(v, normal) - 0.02) / (dot(v, v) + 0.01), 0.0);
	}
	pixel = vec4(max(1.0 - strength * sum / float(taps), 0.0));
}
