// IEC 61966-2-1, fitted from 0 to 1 within a tenth of an 8-bit level. Roots cost a processor far less than pow.
vec3 to_srgb(vec3 light) {
	vec3 root = sqrt(light);
	return mix(12.92 * light, 0.2981307 * sqrt(root) + 0.8337323 * root - 0.0553146 * light - 0.0769093, step(0.0031308, light));
}

vec3 to_linear(vec3 srgb) {
	return mix(srgb / 12.92, pow((srgb + 0.055) / 1.055, vec3(2.4)), step(0.04045, srgb));
}

// The light that shows some of a texel's stored values as they are: one as a grey, or two or three as colours.
vec3 stored_values(vec4 texel, bool is_srgb, int first, int count) {
	if (is_srgb) {
		texel.rgb = to_srgb(texel.rgb);
	}
	return to_linear(count == 1 ? vec3(texel[first]) : vec3(texel.rg, count == 2 ? 1.0 : texel.b));
}
