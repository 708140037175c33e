#version 120
#extension GL_ARB_shader_texture_lod : require

// Reads the stack and the game's light, and hands them to Patina's includes.

#include "common/fog.h"
#include "common/los_fragment.h"
#include "common/shadows_fragment.h"

#include "patina/surface.h"
#include "patina/condition.h"
#include "patina/stack.h"
#include "patina/lighting.h"
#include "patina/see_through.h"

uniform sampler2D baseTex, opticsTex, formsTex, lightTex, zonesTex, colormapTex, reliefTex, detailTex, skyTex;

// From the game. Its colours are in gamma.
uniform vec3 cameraPos, sunDir, sunColor, ambient, playerColor, shadingColor;

// From the material.
uniform vec4 condition;
uniform float material_ageing_strength, material_film_microns, material_detail_gain, material_emission_max;
uniform vec4 decayed_color, decayed_optics, dead_color, dead_optics, mottle_color, mottle_optics;
uniform vec3 material_grime_color, material_dust_color, team_secondary, ground_albedo;
uniform vec3 tiling_u, tiling_v, relief_tiling_u, relief_tiling_v;
uniform vec2 clamped;
uniform float translucency, one_sided;

varying vec3 v_world;
varying vec3 v_normal;
varying vec4 v_tangent;
varying vec4 v_uvs;
varying vec3 v_noise_position;
varying vec3 v_noise_normal;

const float sun_power = 64800.0; // Earth's sun
const float detail_repeat = 11.090169945;

vec3 linear_light(vec3 srgb) {
	return mix(srgb / 12.92, pow((srgb + 0.055) / 1.055, vec3(2.4)), step(0.04045, srgb));
}

vec3 gamma_light(vec3 light) {
	return mix(12.92 * light, 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, light));
}

vec2 placed(vec3 u, vec3 v) {
	return vec2(dot(u, vec3(v_uvs.xy, 1.0)), dot(v, vec3(v_uvs.xy, 1.0)));
}

// The game clamps every actor's textures, so repeating is done here. The
// gradients are those from before the wrap, or its jump would pick the last mip.
vec4 read_tiled(sampler2D map, vec2 uv, vec2 clamps) {
	return texture2DGradARB(map, mix(fract(uv), uv, clamps), dFdx(uv), dFdy(uv));
}

// It keeps to the top level, since mips would pull wear toward one half.
float blotch(vec2 p) {
	return texture2DLod(detailTex, fract(p), 0.0).a;
}

float wear_noise() {
	vec3 p = v_noise_position;
	vec3 noises = vec3(blotch(p.zy), blotch(p.xz + 0.37), blotch(p.xy + 0.71));
	return blend_noises(noises, triplanar_weights(normalize(v_noise_normal)));
}

// The sky is a column of eight panoramas, one for each of the format's levels 1 to 8.
vec3 sky_level(vec2 place, float level, vec3 ground) {
	vec4 texel = texture2DLod(skyTex, vec2(fract(place.x), (level - 1.0 + clamp(place.y, 0.5 / 256.0, 255.5 / 256.0)) / 8.0), 0.0);
	vec3 pressed = texel.rgb * texel.rgb;
	return pressed / max(1.0 - pressed, 0.01) * linear_light(ambient) + texel.a * ground;
}

vec3 read_sky(vec3 direction, float lod, vec3 ground) {
	vec2 place = vec2(atan(direction.x, direction.z) / 6.2831853, acos(clamp(direction.y, -1.0, 1.0)) / 3.1415927);
	float level = max(lod, 1.0);
	return mix(sky_level(place, floor(level), ground), sky_level(place, floor(level) + 1.0, ground), fract(level));
}

vec3 signed_texel(vec3 texel) {
	return (texel * 255.0 - 128.0) / 127.0;
}

vec3 formed_normal() {
	vec3 v = signed_texel(texture2D(formsTex, v_uvs.zw).rgb);
	return normalize(v.x * v_tangent.xyz + v.y * v_tangent.w * cross(v_normal, v_tangent.xyz) + v.z * v_normal);
}

// Relief takes its frame from how its own UVs change across the screen.
vec3 relief_normal(vec2 slope, vec2 uv, vec3 plain) {
	vec3 dx = dFdx(v_world), dy = dFdy(v_world);
	vec2 ux = dFdx(uv), uy = dFdy(uv);
	float hand = sign(ux.x * uy.y - ux.y * uy.x);
	vec3 across = hand * (dx * uy.y - dy * ux.y), upward = hand * (dx * uy.x - dy * ux.x);
	across -= plain * dot(across, plain);
	upward -= plain * dot(upward, plain);
	vec3 lean = slope.x * across / max(length(across), 1e-20) + slope.y * upward / max(length(upward), 1e-20);
	return normalize(lean + plain * sqrt(max(1.0 - dot(slope, slope), 1e-4)));
}

Surface surface_of(vec4 zones, float occlusion, Condition c, float up) {
	vec2 uv = placed(tiling_u, tiling_v);
	vec4 albedo = read_tiled(baseTex, uv, clamped), optics = read_tiled(opticsTex, uv, clamped);
	vec3 color = team_colored(linear_light(albedo.rgb), read_tiled(colormapTex, uv, clamped).rgb, zones.r, linear_light(playerColor), team_secondary);
	Surface made = aged(Surface(color, optics, 0.0), albedo.a, zones.g * material_ageing_strength, material_film_microns);
	Surface intact = intact_version(made, Swatch(dead_color, dead_optics), c.dead);
	Surface worn = worn_version(made, optics.x, albedo.a, Swatch(decayed_color, decayed_optics), Swatch(mottle_color, mottle_optics), c.dead);
	float threshold = wear_threshold(wear_noise(), occlusion, zones.g, c.dead);
	float share = worn_share(c.wear, threshold, length(vec2(dFdx(threshold), dFdy(threshold))));
	return in_condition(c, intact, worn, share, 1.0 - occlusion, up, material_grime_color, material_dust_color);
}

// Returns linear light. What is see-through is drawn twice: first the share that passes, to multiply by, and then its own light.
vec3 shade(vec4 zones, vec4 relief, vec2 relief_uv, float side) {
	Condition c = unpack_condition(condition);
	vec3 view = normalize(cameraPos - v_world), plain = normalize(v_normal);
	vec3 normal = side * reoriented(formed_normal(), relief_normal(signed_texel(relief.rgb).xy, relief_uv, plain), plain);
	vec4 light = texture2D(lightTex, v_uvs.zw);
	Surface s = surface_of(zones, light.a, c, normal.y);

	// The game adds sun and ambient in gamma, so this is the sun that gives a white floor the same brightness.
	vec3 sun = linear_light(sunColor + ambient) - linear_light(ambient);
	vec3 ground = ground_albedo * (sun * max(-sunDir.y, 0.0) + linear_light(ambient));
	sun *= getShadow();
	vec4 grain = detail_grain(read_tiled(detailTex, v_uvs.zw * detail_repeat, vec2(0.0)).rgb, zones.b, material_detail_gain);
	float facing = facing_of(normal, view), power = phong_power(s.optics.w, grain.a);
	Reflectance r = reflectance_of(s, facing, fwidth(film_waves(s, facing)));
	Incoming direct = sun_light(normal, view, -sunDir, sun * smoothstep(-0.1, 0.0, dot(plain * side, -sunDir)), power, sun_power);
	Incoming sky = sky_light(read_sky(normal, ambient_lod(light.a), ground), read_sky(reflect(-view, normal), reflection_lod(power), ground),
		ground, light.a, grain.rgb, facing, s.optics.w);
	vec3 emission = linear_light(light.rgb) * glow_of(c, material_emission_max);

#if PATINA_FIRE && PATINA_TINT
	return vec3(1.0);
#endif
#if PATINA_FIRE
	return emission * zones.a * relief.a;
#endif
#if PATINA_TINT
	return glass_transmission(s, r);
#endif
#if PATINA_GLASS
	r = glass_reflectance(s, r);
#endif
#if PATINA_LEAVES
	emission += leaf_glow(r, sun * max(dot(normal, sunDir), 0.0) + read_sky(-normal, 7.78, ground) * light.a, translucency);
#endif
	return reflected_light(r, direct, sky) + emission;
}

void main() {
	vec2 relief_uv = placed(relief_tiling_u, relief_tiling_v);
	vec4 zones = texture2D(zonesTex, v_uvs.zw), relief = read_tiled(reliefTex, relief_uv, clamped);
#if PATINA_DEPTH
	gl_FragColor = vec4(1.0);
#else
	// gl_FrontFacing would be wrong in the water's mirror.
	vec3 face = cross(dFdx(v_world), dFdy(v_world));
	float side = dot(face, cameraPos - v_world) * dot(face, v_normal) < 0.0 ? -1.0 : 1.0;
	vec3 color = gamma_light(clamp(shade(zones, relief, relief_uv, side), 0.0, 1.0));
	if (side * one_sided < 0.0) {
		discard;
	}
#if !PATINA_GLASS && !PATINA_FIRE
	color = applyFog(color);
#endif
#if !PATINA_TINT
	color *= getLOS() * shadingColor;
#endif
	gl_FragColor = vec4(color, 1.0);
#endif
#if !PATINA_FIRE
	if (zones.a * relief.a < 0.5) {
		discard;
	}
#endif
}
