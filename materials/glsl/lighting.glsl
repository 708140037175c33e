// From a surface to the light that leaves it. Directions have unit length and point away from the surface.

// The shares of light that a surface sends to the eye.
struct Reflectance {
	vec3 diffuse;
	vec3 specular;
	float coat;
};

// The light that arrives, gathered for the diffuse share and for the specular one.
struct Incoming {
	vec3 diffuse;
	vec3 specular;
};

// Grain is the A of detail_grain.
float phong_power(float smoothness, float grain) {
	float width = max(1.0 - smoothness, 1.0 / 256.0);
	return (1.0 + grain) / (width * width);
}

// The LODs are for 1024 faces whose level L is blurred with power 4^(8 - L).
float reflection_lod(float power) {
	return clamp(8.0 - 0.5 * log2(power), 0.0, 7.78);
}

float ambient_lod(float occlusion) {
	return clamp(8.0 + 0.4373 * log2(max(occlusion, 1e-6)), 0.0, 7.78);
}

float facing_of(vec3 normal, vec3 view) {
	return clamp(dot(normal, view), 1e-4, 1.0);
}

// Schlick's approximation on 0.9 (1 - cos). It vanishes at IOR 1, where there is no interface.
float coat_fresnel(float ior, float grazing) {
	float amplitude = (ior - 1.0) / (ior + 1.0);
	float head_on = amplitude * amplitude;
	return head_on + (1.0 - head_on) * min(1.0, 50.0 * head_on) * 0.59049 * grazing;
}

// The diffuse part of an albedo. It is the more saturated, and the metallic part is the rest.
vec3 diffuse_part(vec3 albedo, float mspec) {
	float matte = 1.0 - mspec;
	vec3 diffuse = (matte * albedo + mspec) * albedo * matte;
	vec3 metal = (mspec * sqrt(albedo) + matte * albedo) * mspec;
	return albedo * diffuse / max(diffuse + metal, vec3(1e-12));
}

// How many waves of 650, 532 and 450 nm light fit the trip through a film and back.
vec3 film_waves(Surface s, float facing) {
	float ior = 1.0 + 4.0 * s.optics.z;
	return 2.0 * s.film * sqrt(ior * ior - 1.0 + facing * facing) / vec3(0.65, 0.532, 0.45);
}

// Airy's sum for a thin film. Blur is how many waves cross one pixel: by half a
// wave the bands would alias, so they have faded to their mean.
vec3 film_reflectance(float coat, vec3 metal, vec3 waves, vec3 blur) {
	vec3 beat = 2.0 * sqrt(coat * metal) * cos(6.2831853 * fract(waves));
	vec3 banded = (coat + metal + beat) / max(1.0 + coat * metal + beat, vec3(1e-6));
	vec3 mean = 1.0 - (1.0 - coat) * (1.0 - metal) / max(1.0 - coat * metal, vec3(1e-6));
	return mix(banded, mean, smoothstep(vec3(0.1), vec3(0.45), blur));
}

// The coat turns this share of diffuse light back onto the pigment, which colours it again.
float trapped_share(float purity, float ior) {
	return purity * (1.0 - (1.0 - coat_fresnel(ior, 1.0 / 21.0)) / (ior * ior));
}

Reflectance reflectance_of(Surface s, float facing, vec3 film_blur) {
	float ior = 1.0 + 4.0 * s.optics.z;
	float slant = 1.0 - facing;
	float softened = slant * slant * s.optics.w;
	float coat = s.optics.y * coat_fresnel(ior, softened * softened * slant);
	float trapped = trapped_share(s.optics.y, ior);

	vec3 diffuse = diffuse_part(s.albedo, s.optics.x);
	vec3 metal = max(s.albedo - diffuse, vec3(0.0));
	vec3 filmed = film_reflectance(coat, metal, film_waves(s, facing), film_blur);
	vec3 specular = mix(coat + (1.0 - coat) * metal, filmed, unit_clamp(s.film / 0.05));
	vec3 escaping = diffuse * (1.0 - trapped) / (1.0 - trapped * s.albedo);
	return Reflectance(min(escaping * (1.0 - coat), 1.0 - specular), specular, coat);
}

// cos^power between two directions. Near 1 a float's cosine has no digits
// left, so this starts from their chord, and uses a series for the log.
float phong_lobe(vec3 a, vec3 b, float power) {
	float fall = 0.5 * dot(a - b, a - b);
	float series = -fall * (1.0 + fall * (0.5 + fall / 3.0));
	return exp(power * mix(series, log(max(1.0 - fall, 1e-30)), step(0.03, fall)));
}

// The sun's disc, of power sun_power, blurred by the surface and normalised by 0.5 / (1 - 0.5^(1/n)).
float sun_highlight(vec3 mirrored, vec3 sun, float power, float sun_power) {
	float spot = power * sun_power / (power + sun_power);
	float x = 0.69314718 / spot;
	return 0.5 * (1.0 / x + 0.5 + x / 12.0) * phong_lobe(mirrored, sun, spot);
}

// Sun is its colour, already shadowed.
Incoming sun_light(vec3 normal, vec3 view, vec3 toward_sun, vec3 sun, float power, float sun_power) {
	float lit = max(dot(normal, toward_sun), 0.0);
	float highlight = sun_highlight(reflect(-view, normal), toward_sun, power, sun_power);
	return Incoming(sun * lit, sun * (highlight * lit / max(lit, facing_of(normal, view))));
}

// Occlusion is a cone about the normal, and a reflection outside it sees the
// ground. Ambient and mirrored are the sky's two reads; grain is the RGB of detail_grain.
Incoming sky_light(vec3 ambient, vec3 mirrored, vec3 ground, float occlusion, vec3 grain, float facing, float smoothness) {
	float rough = 1.0 - smoothness;
	float closed = 1.0 - occlusion;
	float cone = unit_clamp(0.5 + (facing - closed) / (2.0 * max(rough, 0.1) * max(closed, 1e-4)));
	return Incoming(ambient * clamp(occlusion + grain, vec3(0.0), vec3(1.0)), mix(ground * occlusion, mirrored, mix(cone, occlusion, rough)));
}

vec3 reflected_light(Reflectance r, Incoming sun, Incoming sky) {
	return r.diffuse * (sun.diffuse + sky.diffuse) + r.specular * (sun.specular + sky.specular);
}
