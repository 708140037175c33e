// The sky as a backdrop in focus, with the sun's disc.
in vec2 v_clip;

uniform samplerCube sharp_sky;
uniform mat3 rays, sky_rotation;
uniform vec3 ground_color, sun_direction, disc_color;
uniform float disc_radius; // in radians

out vec4 pixel;

void main() {
	vec3 direction = normalize(rays * vec3(v_clip, 1.0));
	vec4 texel = textureLod(sharp_sky, sky_rotation * direction, 0.0);
	float disc = 1.0 - smoothstep(0.9, 1.1, distance(direction, sun_direction) / disc_radius);
	pixel = vec4(texel.rgb + texel.a * ground_color + disc_color * disc * step(0.0, direction.y), 1.0);
}
