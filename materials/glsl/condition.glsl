// The condition arithmetic, whether its inputs come from a stack or a palette.

struct Condition {
	float wear;
	float grime;
	float dust;
	float glow;
	float dead; // 0 or 1
};

// Four floats hold a condition if a negative glow means dead.
Condition unpack_condition(vec4 four) {
	return Condition(four.x, four.y, four.z, max(four.w, 0.0), 1.0 - step(0.0, four.w));
}

// 1 where wear has reached the threshold. Edge is the threshold's change across
// one pixel, or 0 for a hard step. No wear never shows, however wide the edge.
float worn_share(float amount, float threshold, float edge) {
	return unit_clamp((amount - threshold) / max(min(edge, amount), 1e-9) + 0.5 + 0.5 * step(edge, 0.0));
}

// Up is the Y of the normal in the world.
Surface in_condition(Condition c, Surface intact, Surface worn, float share, float crevice, float up, vec3 grime_color, vec3 dust_color) {
	Surface s = blend_surfaces(intact, worn, share);
	s.albedo = mix(s.albedo, grime_color, unit_clamp(2.0 * c.grime * crevice));
	s.albedo = mix(s.albedo, dust_color, unit_clamp(c.dust * max(up, 0.0)));
	return s;
}

float glow_of(Condition c, float emission_max) {
	return c.glow * emission_max * (1.0 - c.dead);
}
