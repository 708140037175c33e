// The star that a lens's blades make of a glint. It is drawn over the finished picture, in the glint's own colour.
#include "color.glsl"

in vec2 v_at;

uniform vec3 tint;
uniform float ray_width; // as a share of the star's radius

out vec4 pixel;

// One line through the centre. It narrows and fades to nothing at its reach.
float ray(float degrees, float reach) {
	vec2 along = vec2(cos(radians(degrees)), sin(radians(degrees)));
	float left = max(1.0 - abs(dot(v_at, along)) / reach, 0.0);
	float across = dot(v_at, vec2(-along.y, along.x)) / (ray_width * (0.5 + left * left));
	return left * left * left * exp(-across * across);
}

void main() {
	float rays = ray(-14.0, 1.0) + ray(76.0, 0.75) + 0.6 * (ray(31.0, 0.4) + ray(121.0, 0.4));
	float left = max(1.0 - length(v_at), 0.0);
	float halo = 0.35 * pow(left, 12.0);
	vec3 shown = to_srgb(1.0 - exp(-1.6 * tint * (rays + halo)));
	pixel = vec4(shown, max(shown.r, max(shown.g, shown.b)));
}
