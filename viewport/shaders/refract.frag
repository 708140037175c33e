// Puts behind glass what the bent line of sight meets, blurred if the glass is frosted. It
// reads a copy of the picture so far, and the sky where the line turns out of that.
#include "shade.glsl"
#include "depth.glsl"
#include "materials/see_through.glsl"

uniform sampler2D behind;
uniform mat4 camera;
uniform float thickness;  // of the part, or 0 if it is a sheet
uniform float model_size; // stands for the distance to the backdrop
uniform float focal_length; // in pixels
uniform float spin;

out vec4 pixel;

vec2 on_screen(vec3 world) {
	vec4 clip = camera * vec4(world, 1.0);
	return 0.5 + 0.5 * clip.xy / max(clip.w, 1e-6);
}

vec4 blurred(vec2 uv, float radius) {
	const int taps = 6;
	vec2 size = vec2(textureSize(behind, 0));
	float lod = log2(max(0.5 * radius, 1.0));
	float start = spin + pixel_noise();
	vec4 sum = vec4(0.0);
	for (int i = 0; i < taps; i++) {
		sum += textureLod(behind, uv + disc_point(i, taps, start) * radius / size, lod);
	}
	return sum / float(taps);
}

void main() {
	Fragment f = shade_fragment();
	vec3 world = v_position + v_item.xyz;
	vec3 sight = normalize(world - eye);
	vec3 normal = facing_normal();
	float ior = 1.0 + 4.0 * f.surface.optics.z;

	// The far side is not known. Where the surface curves as a ball of the part's thickness
	// would, it is taken to be that ball's, and elsewhere to be parallel, as in a slab.
	float curvature = (length(dFdx(normal)) + length(dFdy(normal))) / max(length(dFdx(v_position)) + length(dFdy(v_position)), 1e-12);
	float roundness = smoothstep(0.2, 0.6, 0.5 * thickness * curvature);
	vec3 inside = refract(sight, faceforward(f.normal, sight, f.normal), 1.0 / ior);
	float path = thickness * mix(1.0, abs(dot(inside, normal)), roundness);
	vec3 far_normal = normalize(mix(normal, reflect(normal, inside), roundness));
	vec3 leaving = refract(inside, far_normal, ior);
	// What is reflected wholly inside comes out somewhere, so it goes straight on.
	leaving = dot(leaving, leaving) > 0.5 ? leaving : inside;

	ivec2 here = ivec2(gl_FragCoord.xy);
	vec2 size = vec2(textureSize(behind, 0));
	float own_depth = linear_depth(gl_FragCoord.z);
	bool open_air = texelFetch(depths, here, 0).r >= 1.0;
	float gap = open_air ? model_size : max(depth_at(here) - own_depth, 0.0);
	path = min(path, gap);
	vec2 uv = on_screen(world + inside * path + leaving * (gap - path));
	// What stands before the glass must not show in it.
	if (depth_at(ivec2(uv * size)) < own_depth) {
		uv = gl_FragCoord.xy / size;
	}

	float scatter = 0.6 * (1.0 - f.surface.optics.w) * min(ior - 1.0, 1.0); // in radians
	pixel = blurred(uv, scatter * gap * focal_length / (own_depth + gap));
	if (texelFetch(depths, clamp(ivec2(uv * size), ivec2(0), ivec2(size) - 1), 0).r >= 1.0) {
		vec3 sky = read_reflection(leaving, reflection_lod(1.0 / max(scatter * scatter, 1e-6)));
		vec3 far_side = glass_transmission(f.surface, f.lit.reflectance);
		pixel = mix(pixel, vec4(sky * far_side, 0.0), roundness * smoothstep(0.0, 0.1, distance(leaving, sight)));
	}
	if (f.alpha < 0.5) {
		discard;
	}
}
