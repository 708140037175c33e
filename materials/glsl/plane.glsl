// 1 keeps the first material and 0 is the one below the plane. Normal has unit length.
float plane_mask(vec3 position, vec3 normal, float height, float offset, float size, float noise) {
	float ramp = unit_clamp((dot(position, normal) - height + offset) * size + 0.5);
	return mix(2.0 * ramp * noise, 1.0 - 2.0 * (1.0 - ramp) * (1.0 - noise), step(0.5, ramp));
}
