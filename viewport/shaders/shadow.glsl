#include "random.glsl"
#ifdef CANOPY
#include "canopy.glsl"
#endif

uniform mat4 shadow_matrix; // from the world to the map's coordinates and depth
uniform vec2 shadow_tap;    // moves from frame to frame, which widens the filter into a round one
uniform vec2 sun_spread;    // how far the sun's rim moves a shadow across the map, for each unit of its depth
uniform float shadow_spin;  // changes from frame to frame

#ifdef SOFT_SHADOWS
uniform sampler2D shadow_depths;
uniform int shadow_rays;

// How far toward the sun the first surface lies, or 0.
float distance_to_blocker(vec3 at, vec2 offset) {
	float depth = textureLod(shadow_depths, at.xy + offset, 0.0).r;
	return depth < 1.0 ? max(at.z - depth, 0.0) : 0.0;
}

// Percentage-closer soft shadows (Fernando 2005): the further off the blockers, the wider the penumbra.
float unblocked(vec3 at) {
	const int most_rays = 8;
	float straight = distance_to_blocker(at, shadow_tap);
	float spin = shadow_spin + pixel_noise();
	vec2 blockers = vec2(straight, sign(straight));
	for (int i = 0; i < min(shadow_rays, most_rays); i++) {
		vec2 toward = disc_point(i, shadow_rays, spin);
		float reach = length(toward) * at.z; // most reads stay near, where small blockers are
		float found = distance_to_blocker(at, toward * reach * sun_spread);
		// A surface that is nearer than this lies outside the cone to the sun's disc.
		blockers += vec2(found, 1.0) * step(0.5 * length(toward) * reach + 1e-6, found);
	}
	float distance = blockers.x / max(blockers.y, 1.0);
	float lit = 0.0;
	for (int i = 0; i < min(shadow_rays, most_rays); i++) {
		vec2 offset = disc_point(i, shadow_rays, spin + 0.37) * distance * sun_spread;
		// Leaving out what is close keeps a slanted surface from shading itself.
		lit += step(distance_to_blocker(at, offset + shadow_tap), 0.3 * distance);
	}
	return blockers.y == 0.0 ? 1.0 : lit / float(shadow_rays);
}
#else
uniform sampler2DShadow shadow_map;

float unblocked(vec3 at) {
	return texture(shadow_map, vec3(at.xy + shadow_tap, min(at.z, 1.0)));
}
#endif

float sun_visibility(vec3 position) {
	float share = unblocked((shadow_matrix * vec4(position, 1.0)).xyz);
#ifdef CANOPY
	share *= canopy_visibility(position);
#endif
	return share;
}

#ifdef TINTED_SHADOWS
uniform sampler2D shadow_tint;
#endif

// The colour of the glass that sunlight has passed, on its way to something solid.
vec3 sun_tint(vec3 position) {
#ifdef TINTED_SHADOWS
	vec3 at = (shadow_matrix * vec4(position, 1.0)).xyz;
	vec2 blur = disc_point(0, 1, shadow_spin + pixel_noise()) * sun_spread * 0.4 * at.z;
	return 0.5 * (textureLod(shadow_tint, at.xy + blur, 0.0).rgb + textureLod(shadow_tint, at.xy - blur, 0.0).rgb);
#else
	return vec3(1.0);
#endif
}
