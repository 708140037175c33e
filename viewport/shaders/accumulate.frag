// Copies light from one target to another. Frames are summed as they are, so a glint keeps its energy.
uniform sampler2D frame;
uniform float weight;

out vec4 pixel;

void main() {
	pixel = weight * texelFetch(frame, ivec2(gl_FragCoord.xy), 0);
}
