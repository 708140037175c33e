// The 2D view of a texture.
#include "color.glsl"

in vec2 v_uv;

uniform sampler2D subject;
uniform vec4 placement; // scale and offset, from the pane to the texture
uniform int first, count, mip;
uniform bool is_srgb;

out vec4 pixel;

void main() {
	vec2 uv = v_uv * placement.xy + placement.zw;
	vec2 size = vec2(textureSize(subject, mip));
	// Texels are crisp squares when large, and filtered by finer or coarser mips when small.
	float shrink = log2(dFdx(uv.x) * size.x);
	vec4 texel = shrink < 0.0 ? texelFetch(subject, ivec2(clamp(uv * size, vec2(0.0), size - 1.0)), mip) : textureLod(subject, uv, float(mip) + shrink);
	bool inside = uv == clamp(uv, 0.0, 1.0);
	pixel = vec4(inside ? to_srgb(stored_values(texel, is_srgb, first, count)) : vec3(0.085), 1.0);
}
