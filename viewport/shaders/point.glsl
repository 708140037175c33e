// The shading model put together for one point. The probe runs exactly this.
#include "materials/plane.glsl"
#include "materials/lighting.glsl"
#ifdef WEATHERED
#include "materials/weather.glsl"
#endif

struct Texels {
	vec4 albedo, optics, light, zones;
	vec3 colormap;
	float noise;
};

struct Constants {
	float ageing_strength, film_microns, detail_gain, emission_max;
	vec3 grime_color, dust_color;
	Swatch decayed, dead, mottle;
};

struct Plane {
	vec3 normal;
	float height, offset, size;
};

uniform Constants material;
uniform Plane plane;
uniform vec3 team_primary, team_secondary;
uniform vec3 sun_direction, sun_color, ground_color;
uniform float sun_power;

float change_per_pixel(float value) {
	return length(vec2(dFdx(value), dFdy(value)));
}

Surface made_of(Texels t, Constants m) {
	vec3 albedo = team_colored(t.albedo.rgb, t.colormap, t.zones.r, team_primary, team_secondary);
	return aged(Surface(albedo, t.optics, 0.0), t.albedo.a, t.zones.g * m.ageing_strength, m.film_microns);
}

#ifdef WEATHERED
uniform Weathering weathering;

// Weathering comes after the plane, and so covers the materials on both sides of it.
Surface surface_of(Texels t, Constants m, Condition c, float up) {
	return made_of(t, m);
}

Exposure exposure_of(Texels t, vec4 weather, vec4 aged_texel, vec4 noise, vec3 shift, float up) {
	return Exposure(weather, aged_texel, noise, shift, t.zones.g * (1.0 - oxide_is_clear(t.albedo.a)), t.light.a, up);
}
#else
Surface surface_of(Texels t, Constants m, Condition c, float up) {
	Surface made = made_of(t, m);
#ifdef PRISTINE
	return made;
#endif
	Surface intact = intact_version(made, m.dead, c.dead);
	Surface worn = worn_version(made, t.optics.x, t.albedo.a, m.decayed, m.mottle, c.dead);
	float threshold = wear_threshold(t.noise, t.light.a, t.zones.g, c.dead);
	float share = worn_share(c.wear, threshold, change_per_pixel(threshold));
	return in_condition(c, intact, worn, share, 1.0 - t.light.a, up, m.grime_color, m.dust_color);
}
#endif

float above_plane(vec3 position, float noise) {
	return plane_mask(position, plane.normal, plane.height, plane.offset, plane.size, noise);
}

// Whoever includes this supplies the sky, read at one of the format's LODs.
vec3 read_reflection(vec3 direction, float lod);
vec3 read_ambient(vec3 direction, float lod);

struct Lit {
	Reflectance reflectance;
	Incoming sun, sky;
};

// Across one pixel of a curved mirror the reflection sweeps further than the sun is wide, so samples would
// hit or miss the glint. This widens the sun by that sweep, which keeps its energy (Kaplanyan and others 2016).
float sun_power_over_pixel(vec3 normal) {
	const float widest = 0.01;
	vec3 dx = dFdx(normal), dy = dFdy(normal);
	return sun_power / (1.0 + sun_power * min(0.6 * (dot(dx, dx) + dot(dy, dy)), widest));
}

Lit light_point(Surface s, vec3 normal, vec3 view, float occlusion, vec4 grain, float sunlit) {
	float facing = facing_of(normal, view);
	float power = phong_power(s.optics.w, grain.a);
	vec3 ambient = read_ambient(normal, ambient_lod(occlusion));
	vec3 mirrored = read_reflection(reflect(-view, normal), reflection_lod(power));
	return Lit(
		reflectance_of(s, facing, fwidth(film_waves(s, facing))),
		sun_light(normal, view, sun_direction, sun_color * sunlit, power, sun_power_over_pixel(normal)),
		sky_light(ambient, mirrored, ground_color, occlusion, grain.rgb, facing, s.optics.w));
}
