// One step down or up the bloom's pyramid, from four bilinear reads (Bjørge 2015).
in vec2 v_uv;

uniform sampler2D source;
uniform vec2 reach;
uniform float threshold;
uniform float weight; // 1 on the way down, and 0 when added on the way up

out vec4 pixel;

// Alpha is the weight of accumulated frames, and 1 in the pyramid.
vec3 read(vec2 offset) {
	vec4 sum = texture(source, v_uv + offset * reach);
	return sum.rgb / sum.a;
}

void main() {
	vec3 light = 0.25 * (read(vec2(-1.0, -1.0)) + read(vec2(1.0, -1.0)) + read(vec2(-1.0, 1.0)) + read(vec2(1.0, 1.0)));
	float peak = max(max(light.r, light.g), max(light.b, 1e-6));
	// Only light past white glows, and a glint of the sun no more than a lamp.
	float excess = threshold > 0.0 ? clamp(peak - threshold, 0.0, 48.0 * threshold) : peak;
	pixel = vec4(light * (excess / peak), weight);
}
