// Reads the textures of a part.
#include "materials/surface.glsl"
#include "materials/condition.glsl"
#include "materials/stack.glsl"

in vec3 v_position;
in vec3 v_normal;
in vec4 v_uvs;
flat in vec4 v_item;
flat in vec4 v_condition;

uniform sampler2D albedo_map, optics_map, forms_map, light_map, zones_map, colormap_map, relief_map;
uniform sampler2D detail_map; // turned about: blotches in R, then the grain
uniform mat3 tiling, relief_tiling;
uniform float wear_scale;

// With a plane and weathering there are two more textures than OpenGL 3.3 promises. So the plane's
// noise then takes the place of the third grain, and ambient light is read from the sky's own levels.
#if defined(PLANE) && defined(WEATHERED)
#define FEWER_SAMPLERS
#endif

vec3 grains_of(vec4 detail) {
#ifdef FEWER_SAMPLERS
	return detail.gbg;
#else
	return detail.gba;
#endif
}

vec2 placed(mat3 transform, vec2 uv) {
	return (transform * vec3(uv, 1.0)).xy;
}

// Read by position, so that it crosses UV seams. It has no mips, which would pull wear toward one half.
float triplanar(sampler2D noise, int component, vec3 p, vec3 normal) {
	vec3 noises = vec3(
		textureLod(noise, p.zy, 0.0)[component], textureLod(noise, p.xz + 0.37, 0.0)[component], textureLod(noise, p.xy + 0.71, 0.0)[component]);
	return blend_noises(noises, triplanar_weights(normal));
}

vec3 noise_position(vec3 position) {
	return position * wear_scale + item_shift(v_item.w);
}

float wear_noise(vec3 position, vec3 normal) {
	return triplanar(detail_map, 0, noise_position(position), normal);
}

float coverage(vec4 uvs) {
	return texture(zones_map, uvs.zw).a * texture(relief_map, placed(relief_tiling, uvs.xy)).a;
}

vec3 facing_normal() {
	return normalize(gl_FrontFacing ? v_normal : -v_normal);
}
