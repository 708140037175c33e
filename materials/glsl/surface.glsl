// What one point is made of, once every texture has been read.
struct Surface {
	vec3 albedo;
	vec4 optics; // MSpec, Purity, Gloss, Smoothness
	float film;  // thickness of clear oxide, in microns
};

float unit_clamp(float x) {
	return clamp(x, 0.0, 1.0);
}

float largest(vec3 v) {
	return max(v.x, max(v.y, v.z));
}

Surface blend_surfaces(Surface a, Surface b, float t) {
	return Surface(mix(a.albedo, b.albedo, t), mix(a.optics, b.optics, t), mix(a.film, b.film, t));
}
