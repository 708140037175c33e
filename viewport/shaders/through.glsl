// Writes what a see-through surface adds to the picture, and what share of each colour behind it passes.

#ifdef DUAL_SOURCE
layout(location = 0, index = 0) out vec4 added;
layout(location = 0, index = 1) out vec4 passed;
#else
// One output can carry only one share, so each component of the picture is drawn by itself.
uniform int component;
out vec4 pixel;
#endif

void write_through(vec3 light, vec3 through) {
	// The picture's alpha is how much of the backdrop shows in all three colours.
	vec4 shares = vec4(through, min(through.r, min(through.g, through.b)));
#ifdef DUAL_SOURCE
	added = vec4(storable(light), 0.0);
	passed = shares;
#else
	pixel = vec4(storable(light), shares[component]);
#endif
}
