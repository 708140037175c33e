// From a look's palette to a surface. Base colour arrives as linear light.

// The first UV lies in the made block. Worn and dead are each 0 or 1.
vec2 palette_uv(vec2 uv, float worn, float is_dead) {
	return uv + vec2(0.25 * worn + 0.5 * is_dead, 0.0);
}

// Matches a GGX lobe of alpha = roughness² with the Phong power (1 + alpha²) / 2 alpha².
float smoothness_of_roughness(float roughness) {
	float alpha = roughness * roughness;
	return 1.0 - alpha * sqrt(2.0 / (1.0 + alpha * alpha));
}

// A row is all coat, at IOR 1.5. Its base colour is the colour seen, so the coat's darkening is undone.
Surface palette_surface(vec3 base, vec3 orm) {
	float trapped = trapped_share(1.0, 1.5);
	vec3 albedo = mix(base / (1.0 - trapped + trapped * base), base, orm.b);
	return Surface(albedo, vec4(orm.b, 1.0, 0.125, smoothness_of_roughness(orm.g)), 0.0);
}
