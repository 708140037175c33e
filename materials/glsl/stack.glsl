// From a stack's texels to a surface. Colours arrive as linear light.

// A flat version of a material: an albedo with its cover in alpha, and four optics.
struct Swatch {
	vec4 color;
	vec4 optics;
};

Surface cover_with(Surface s, Swatch swatch) {
	return blend_surfaces(s, Surface(swatch.color.rgb, swatch.optics, 0.0), swatch.color.a);
}

// Colormaps are painted in gamma, so they weigh square roots.
vec3 team_colored(vec3 albedo, vec3 colormap, float faction, vec3 primary, vec3 secondary) {
	vec3 root = min(sqrt(albedo) * colormap.r + sqrt(primary) * colormap.g + sqrt(secondary) * colormap.b, vec3(1.0));
	return mix(root * root, primary, faction);
}

// Tarnish at 0, red rust at 0.25, orange rust at 0.5 and verdigris at 0.625.
vec3 oxide_color(float aged_color) {
	vec3 color = mix(vec3(0.02), vec3(0.16, 0.035, 0.018), unit_clamp(aged_color * 4.0));
	color = mix(color, vec3(0.42, 0.14, 0.03), unit_clamp(aged_color * 4.0 - 1.0));
	return mix(color, vec3(0.13, 0.36, 0.28), unit_clamp(aged_color * 8.0 - 4.0));
}

float oxide_is_clear(float aged_color) {
	return step(0.75, aged_color);
}

Surface aged(Surface s, float aged_color, float age, float film_microns) {
	Surface rusted = Surface(oxide_color(aged_color), vec4(0.0, 0.0, s.optics.zw), 0.0);
	Surface filmed = Surface(s.albedo, vec4(min(2.0 * s.optics.x, 1.0), 1.0, s.optics.zw), film_microns);
	return blend_surfaces(s, blend_surfaces(rusted, filmed, oxide_is_clear(aged_color)), age);
}

// Wear starts in creases and where Ageing is painted. Half of a dead surface is mottle.
float wear_threshold(float noise, float occlusion, float ageing, float is_dead) {
	return mix(max((0.25 + noise) * occlusion * (1.0 - ageing), 1.0 / 255.0), 0.5 + noise, is_dead);
}

Surface intact_version(Surface made, Swatch dead_swatch, float is_dead) {
	dead_swatch.color.a *= is_dead;
	return cover_with(made, dead_swatch);
}

// A metal decays toward its own oxide. MSpec is the texel's, before ageing.
Surface worn_version(Surface made, float mspec, float aged_color, Swatch decayed, Swatch mottle, float is_dead) {
	decayed.color.rgb = mix(decayed.color.rgb, oxide_color(aged_color), mspec * (1.0 - oxide_is_clear(aged_color)));
	mottle.color.a *= is_dead;
	return cover_with(cover_with(made, decayed), mottle);
}

// Fine noise goes into occlusion (RGB) below a DetailMod of one half, and into power (A) above it.
vec4 detail_grain(vec3 noise, float detail_mod, float gain) {
	vec3 centred = gain * (noise - 0.5);
	return vec4(centred * max(1.0 - 2.0 * detail_mod, 0.0), dot(centred, vec3(1.0 / 3.0)) * max(2.0 * detail_mod - 1.0, 0.0));
}

// Items step along a low-discrepancy sequence, so that no two wear alike.
vec3 item_shift(float seed) {
	return fract(seed * vec3(0.8191725, 0.6710436, 0.5497005));
}

// How much each of three flat projections counts for a normal.
vec3 triplanar_weights(vec3 normal) {
	vec3 w = normal * normal;
	w *= w;
	w *= w;
	return w / max(w.x + w.y + w.z, 1e-9);
}

// A plain mean of noises huddles about one half, so this keeps their variance
// (Heitz and Neyret 2018) and wear stays as dense on a slope as on a wall.
float blend_noises(vec3 noises, vec3 weights) {
	return unit_clamp(0.5 + dot(noises - 0.5, weights) / max(length(weights), 1e-9));
}

// Baked light stays under 0.25 and follows the intensity. From 0.5 up a texel is a source, and is steady.
vec3 flickered(vec3 emission, float intensity) {
	return emission * mix(intensity, 1.0, smoothstep(0.25, 0.5, largest(emission)));
}

// Turns a detail normal by the base normal's tilt (Barré-Brisebois and Hill 2012).
vec3 reoriented(vec3 base, vec3 detail, vec3 up) {
	vec3 halfway = base + up;
	return normalize(detail - halfway * dot(halfway, detail) / max(dot(halfway, up), 1e-4) + 2.0 * dot(detail, up) * base);
}
