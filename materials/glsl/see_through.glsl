// Of the light that glass's coat does not reflect, the Purity share passes, tinted.
vec3 glass_transmission(Surface s, Reflectance r) {
	return (1.0 - r.coat) * s.optics.y * s.albedo;
}

// The remainder is lit as a solid, so wear and grime cloud it.
Reflectance glass_reflectance(Surface s, Reflectance r) {
	return Reflectance(r.diffuse * (1.0 - s.optics.y), mix(r.specular, vec3(r.coat), s.optics.y), r.coat);
}

// Behind is the diffuse light that falls on the leaf's other side.
vec3 leaf_glow(Reflectance r, vec3 behind, float translucency) {
	return r.diffuse * behind * translucency;
}
