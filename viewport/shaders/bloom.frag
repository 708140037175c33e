// One step down or up the bloom's pyramid. The reads lie on a circle, since a square of them shows as a square halo.
in vec2 v_uv;

uniform sampler2D source;
uniform vec2 reach;
uniform float weight;

out vec4 pixel;

vec4 pair(vec2 offset) {
	return texture(source, v_uv + offset * reach) + texture(source, v_uv - offset * reach);
}

void main() {
	// The ring is turned, so that no read lies along an axis, where texels reach furthest.
	vec4 ring = pair(vec2(0.966, 0.259)) + pair(vec2(0.259, 0.966)) + pair(vec2(-0.707, 0.707));
	pixel = weight * (0.25 * texture(source, v_uv) + 0.125 * ring);
}
