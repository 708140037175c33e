// Reads a stack, and describes its surface in the terms that Godot lights.
#include "instance.gdshaderinc"
#include "stack.gdshaderinc"
#include "lighting.gdshaderinc"
#include "see_through.gdshaderinc"

uniform sampler2D albedo_map : source_color, filter_linear_mipmap_anisotropic, repeat_enable;
uniform sampler2D optics_map : filter_linear_mipmap, repeat_enable;
uniform sampler2D colormap_map : filter_linear_mipmap, repeat_enable;
uniform sampler2D relief_map : filter_linear_mipmap, repeat_enable;
uniform sampler2D forms_map : filter_linear_mipmap, repeat_disable;
uniform sampler2D light_map : source_color, filter_linear_mipmap, repeat_disable;
uniform sampler2D zones_map : filter_linear_mipmap, repeat_disable;
uniform sampler2D detail_map : filter_linear_mipmap, repeat_enable;

// Each pair is the rows of a transform from the first UVs.
uniform vec3 tiling_u = vec3(1.0, 0.0, 0.0);
uniform vec3 tiling_v = vec3(0.0, 1.0, 0.0);
uniform vec3 relief_tiling_u = vec3(1.0, 0.0, 0.0);
uniform vec3 relief_tiling_v = vec3(0.0, 1.0, 0.0);
uniform vec2 clamped; // 1 along an axis that does not repeat

uniform vec3 team_primary;
uniform vec3 team_secondary;
uniform float material_ageing_strength = 1.0;
uniform float material_film_microns = 10.0;
uniform float material_detail_gain = 0.0625;
uniform float wear_scale = 1.0;
uniform float material_translucency = 0.5;
// How bright baked light is now. Animate it for a torch's flicker.
uniform float flicker = 1.0;

// Each swatch is an albedo with its cover, and MSpec, Purity, Gloss and Smoothness.
uniform vec4 decayed_color;
uniform vec4 decayed_optics;
uniform vec4 dead_color;
uniform vec4 dead_optics;
uniform vec4 mottle_color;
uniform vec4 mottle_optics;

struct Point {
	Surface surface;
	vec3 normal;
	vec3 seen;
	vec3 emission;
	float roughness;
	float specular;
	float occlusion;
	float alpha;
};

vec2 placed(vec2 uv, vec3 row_u, vec3 row_v, ivec2 texels) {
	vec2 at = vec2(dot(vec3(uv, 1.0), row_u), dot(vec3(uv, 1.0), row_v));
	vec2 margin = 0.5 / vec2(texels);
	return mix(at, clamp(at, margin, 1.0 - margin), clamped);
}

vec3 signed_texel(vec3 texel) {
	return (texel * 255.0 - 128.0) / 127.0;
}

// A mesh has one set of tangents, which forms takes. The relief's come from the screen.
vec3 relief_normal(vec2 slope, vec2 at, vec3 position, vec3 plain) {
	vec2 across = dFdx(at);
	vec2 down = dFdy(at);
	float hand = sign(across.x * down.y - across.y * down.x);
	vec3 right = (dFdx(position) * down.y - dFdy(position) * across.y) * hand;
	vec3 upward = (dFdx(position) * down.x - dFdy(position) * across.x) * hand;
	right -= plain * dot(plain, right);
	upward -= plain * dot(plain, upward);
	vec3 tilt = slope.x * right / max(length(right), 1e-20) + slope.y * upward / max(length(upward), 1e-20);
	return normalize(tilt + plain * sqrt(max(1.0 - dot(slope, slope), 1e-4)));
}

float wear_noise() {
	vec3 p = v_position * wear_scale + fract(v_item * vec3(0.8191725, 0.6710436, 0.5497005));
	vec3 noises = vec3(textureLod(detail_map, p.zy, 0.0).a, textureLod(detail_map, p.xz + 0.37, 0.0).a, textureLod(detail_map, p.xy + 0.71, 0.0).a);
	return blend_noises(noises, triplanar_weights(normalize(v_normal)));
}

Surface surface_now(vec2 at, vec4 zones, float occlusion, Condition c, float up) {
	vec4 albedo = texture(albedo_map, at);
	vec4 optics = texture(optics_map, at);
	vec3 colored = team_colored(from_godot(albedo.rgb), texture(colormap_map, at).rgb, zones.r, team_primary, team_secondary);
	Surface made = aged(Surface(colored, optics, 0.0), albedo.a, zones.g * material_ageing_strength, material_film_microns);
	Surface intact = intact_version(made, Swatch(dead_color, dead_optics), c.dead);
	Surface worn = worn_version(made, optics.x, albedo.a, Swatch(decayed_color, decayed_optics), Swatch(mottle_color, mottle_optics), c.dead);
	float threshold = wear_threshold(wear_noise(), occlusion, zones.g, c.dead);
	float share = worn_share(c.wear, threshold, length(vec2(dFdx(threshold), dFdy(threshold))));
	return in_condition(c, intact, worn, share, 1.0 - occlusion, up, material_grime_color, material_dust_color);
}

// Position, the tangent frame and the world's up are in view space.
Point read_point(vec4 uvs, vec3 position, mat3 frame, vec3 world_up) {
	Condition c = unpack_condition(v_condition);
	vec2 relief_at = placed(uvs.xy, relief_tiling_u, relief_tiling_v, textureSize(relief_map, 0));
	vec4 relief = texture(relief_map, relief_at);
	vec4 zones = texture(zones_map, uvs.zw);
	vec4 baked = texture(light_map, uvs.zw);
	vec3 plain = normalize(frame[2]);
	vec3 formed = normalize(frame * signed_texel(texture(forms_map, uvs.zw).rgb));
	vec3 normal = reoriented(formed, relief_normal(signed_texel(relief.rgb).xy, relief_at, position, plain), plain);
	Surface s = surface_now(placed(uvs.xy, tiling_u, tiling_v, textureSize(albedo_map, 0)), zones, baked.a, c, dot(normal, world_up));
	vec4 grain = detail_grain(texture(detail_map, uvs.zw * 11.090169945).rgb, zones.b, material_detail_gain);

	// Godot adds the coat's reflection itself. All the rest, a film's colours too, is its albedo.
	float facing = facing_of(normal, normalize(-position));
	Reflectance r = reflectance_of(s, facing, fwidth(film_waves(s, facing)));
	vec3 seen = clamp((r.diffuse + r.specular - r.coat) / (1.0 - r.coat), vec3(0.0), vec3(1.0));
	// Its F0 is 0.16 SPECULAR squared, and its lobe matches a Phong power n at roughness (2n - 1)^(-1/4).
	float specular = sqrt(s.optics.y * coat_fresnel(1.0 + 4.0 * s.optics.z, 0.0) / 0.16);
	float roughness = min(pow(2.0 * phong_power(s.optics.w, grain.a) - 1.0, -0.25), 1.0);
	vec3 emission = flickered(from_godot(baked.rgb), flicker) * glow_of(c, material_emission_max);
	return Point(s, normal, seen, emission, roughness, specular, unit_clamp(baked.a + grain.g), zones.a * relief.a);
}
