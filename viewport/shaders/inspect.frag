// The views other than the shaded one. Their numbers are those of viewport.Mode.
#include "texels.glsl"
#include "color.glsl"

const int threshold = 2, uv_checker = 3, validation = 4, substances = 7;

uniform int mode, first, count;
uniform bool on_object_uvs, is_srgb;
uniform sampler2D subject, material_findings, object_findings;
uniform mat3 subject_tiling;
uniform vec3 eye;

out vec4 pixel;

// Squares that run to red along U and to green along V, so that mirroring shows.
vec3 checker(vec2 uv) {
	vec2 cell = floor(uv * 16.0);
	return mix(vec3(0.5), vec3(fract(cell / 16.0), 0.35), 0.8) * mix(0.3, 1.0, mod(cell.x + cell.y, 2.0));
}

// Red outranks purple, which has more blue.
vec3 with_findings(vec3 clay, vec4 a, vec4 b) {
	vec4 worst = a.a * (2.0 - a.b) > b.a * (2.0 - b.b) ? a : b;
	return mix(clay, worst.rgb / max(worst.a, 1e-3), worst.a);
}

void main() {
	vec2 uv = on_object_uvs ? v_uvs.zw : v_uvs.xy;
	float headlight = 0.45 + 0.55 * abs(dot(normalize(v_normal), normalize(eye - v_position - v_item.xyz)));
	vec3 color;
	if (mode == threshold) {
		float noise = wear_noise(v_position, normalize(v_normal));
		float dead = unpack_condition(v_condition).dead;
		color = to_linear(vec3(unit_clamp(wear_threshold(noise, texture(light_map, v_uvs.zw).a, texture(zones_map, v_uvs.zw).g, dead))));
	} else if (mode == uv_checker) {
		color = checker(uv) * headlight;
	} else if (mode == validation) {
		vec3 clay = vec3(0.4 * texture(light_map, v_uvs.zw).a);
		color = with_findings(clay, texture(material_findings, placed(tiling, v_uvs.xy)), texture(object_findings, v_uvs.zw)) * headlight;
	} else {
		color = stored_values(texture(subject, placed(subject_tiling, uv)), is_srgb, first, count);
		color *= mode == substances ? headlight * mix(0.4, 1.0, texture(light_map, v_uvs.zw).a) : 1.0;
	}
	pixel = vec4(color, 0.0);
}
