// Adds a frame with its weight in alpha. What is too bright to show counts for
// less, or one glint would keep a whole edge jagged (Karis 2014).
uniform sampler2D frame;
uniform float exposure;

out vec4 pixel;

void main() {
	vec3 light = texelFetch(frame, ivec2(gl_FragCoord.xy), 0).rgb;
	pixel = vec4(light, 1.0) / max(1.0, 0.25 * exposure * max(light.r, max(light.g, light.b)));
}
