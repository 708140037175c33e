// Keeps the light that is too bright to show, from each square of 4×4 pixels. Alpha is what is bright enough to flare.
in vec2 v_uv;

uniform sampler2D frame;
uniform vec2 texel;
uniform float scale; // takes the frame to exposed light, in which white is 1
uniform float flare_threshold;

out vec4 pixel;

vec4 excess_at(vec2 offset) {
	// An eye is dazzled only so much, or the sun in a flat mirror would turn the whole picture white.
	const float dazzling = 3000.0;
	vec3 light = scale * texture(frame, v_uv + offset * texel).rgb;
	float peak = max(max(light.r, light.g), max(light.b, 1.0));
	return vec4(light * ((peak - 1.0) / peak), max(peak - flare_threshold, 0.0)) / (1.0 + peak / dazzling);
}

void main() {
	pixel = 0.25 * (excess_at(vec2(-1.0, -1.0)) + excess_at(vec2(1.0, -1.0)) + excess_at(vec2(-1.0, 1.0)) + excess_at(vec2(1.0, 1.0)));
}
