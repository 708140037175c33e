// Shades one point of a table, given as uniforms.
#include "materials/surface.glsl"
#include "materials/condition.glsl"
#include "materials/stack.glsl"
#include "point.glsl"

uniform Texels texels;
uniform vec3 detail, position, normal, view;
uniform vec4 condition;
uniform Swatch under;
uniform vec3 sky_levels[9];
uniform vec4 weather_texel, aged_texel, weather_noise;
uniform vec3 weather_shift;

out vec4 pixel;

vec3 read_reflection(vec3 direction, float lod) {
	return mix(sky_levels[int(lod)], sky_levels[int(lod) + 1], fract(lod));
}

vec3 read_ambient(vec3 direction, float lod) {
	return read_reflection(direction, lod);
}

void main() {
	Condition c = unpack_condition(condition);
	float above = above_plane(position, texels.noise);
	Surface own = surface_of(texels, material, c, normal.y);
	float bare = 1.0;
#ifdef WEATHERED
	Exposure x = exposure_of(texels, weather_texel, aged_texel, weather_noise, weather_shift, normal.y);
	Weathered w = weathered(own, x, weathering, c, break_depth(x, c), 0.0);
	own = w.surface;
	bare = w.bare;
#endif
	Surface s = blend_surfaces(Surface(under.color.rgb, under.optics, 0.0), own, above);
	Lit lit = light_point(s, normal, view, texels.light.a, detail_grain(detail, texels.zones.b, material.detail_gain), 1.0);
	vec3 emission = texels.light.rgb * glow_of(c, material.emission_max) * bare * above;
	pixel = vec4(reflected_light(lit.reflectance, lit.sun, lit.sky) + emission, 1.0);
}
