// One point's decay, put together from the shading model's steps.

struct Texels {
	vec4 albedo;
	vec4 optics;
	vec3 colormap;
	vec4 zones;
	float occlusion;
};

// A material's constants for flat decay.
struct FlatDecay {
	vec3 grime_color;
	vec3 dust_color;
	Swatch decayed;
	Swatch dead;
	Swatch mottle;
};

// The surface at peak.
Surface made_surface(Texels t, vec3 primary, vec3 secondary, float ageing_strength, float film_microns) {
	vec3 albedo = team_colored(t.albedo.rgb, t.colormap, t.zones.r, primary, secondary);
	return aged(Surface(albedo, t.optics, 0.0), t.albedo.a, t.zones.g * ageing_strength, film_microns);
}

// Share is worn_share, and up is the Y of the normal in the world.
Surface flatly_decayed(Surface made, Texels t, FlatDecay m, Condition c, float share, float up) {
	Surface intact = intact_version(made, m.dead, c.dead);
	Surface worn = worn_version(made, t.optics.x, t.albedo.a, m.decayed, m.mottle, c.dead);
	return in_condition(c, intact, worn, share, 1.0 - t.occlusion, up, m.grime_color, m.dust_color);
}

// Ageing that is painted brings the break forward, unless its oxide is a clear film.
Exposure exposure_of(Texels t, vec4 weather_texel, vec4 aged_texel, vec4 noises, vec3 shift, float up) {
	return Exposure(weather_texel, aged_texel, noises, shift, t.zones.g * (1.0 - oxide_is_clear(t.albedo.a)), t.occlusion, up);
}
