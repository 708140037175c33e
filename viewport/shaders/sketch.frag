// A rough likeness, in the fewest instructions that will do.
in vec3 v_normal;
in vec4 v_uvs;

uniform sampler2D albedo_map, light_map;
uniform mat3 tiling;
uniform vec3 sun_direction;
uniform float emission_max;

out vec4 pixel;

void main() {
	vec3 albedo = textureLod(albedo_map, (tiling * vec3(v_uvs.xy, 1.0)).xy, 0.0).rgb;
	vec4 light = textureLod(light_map, v_uvs.zw, 0.0);
	float lit = light.a * (0.25 + 0.45 * max(dot(v_normal, sun_direction), 0.0));
	pixel = vec4(sqrt(albedo * lit + light.rgb * emission_max), 1.0);
}
