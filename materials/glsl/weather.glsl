// Weathered decay: from the weather and aged textures to a surface. The simulation has
// said where things happen; this says how far they have got in an item's condition.
// It has no branch and no loop, so that a program can turn it into HLSL or nodes.

// A material's constants. The three swatches count only as far as their cover.
struct Weathering {
	vec3 grime_color;
	vec3 dust_color;
	vec3 stain_color;
	vec3 growth_color;
	float bleach;
	Swatch under;
	Swatch faded;
	Swatch growth;
};

// All that weathering reads at one point.
struct Exposure {
	vec4 weather; // growth, soil, stain and half the onset
	vec4 aged;    // the colour under a break, and hold
	vec4 noise;   // broad, streak, fine and grain, each about one half
	vec3 shift;   // item_shift
	float ageing; // painted Ageing, where its oxide has a colour
	float occlusion;
	float up;     // the Y of the normal in the world
};

struct Weathered {
	Surface surface;
	float bare; // the share of the first surface that is left, which is what still glows
	float lip;  // how steeply the surface steps down into a break
	float bump; // how lumpy rust, render and moss are
};

// Place is the position in the model times wear_scale. The fine noise is read triplanar here.
vec3 fine_place(vec3 place, vec3 shift) {
	return place * 3.1 + shift;
}

// A noise that is read from above is the same all the way down a wall, so it gathers and thins the streaks.
vec2 streak_place(vec3 place, vec3 shift) {
	return place.xz * 1.7 + place.y * vec2(0.031, 0.047) + shift.yz;
}

// Three crossing waves, which cost no texture read.
float broad_noise(vec3 place, vec3 shift) {
	vec3 phase = vec3(dot(place, vec3(5.3, 2.1, -3.2)), dot(place, vec3(-2.9, 4.7, 4.1)), dot(place, vec3(3.7, -3.1, 6.1)));
	vec3 waves = sin(phase + shift * 43.982297);
	return 0.5 + 0.2 * (waves.x + waves.y + waves.z);
}

// Fine and grain, faded toward their mean as they get smaller than a pixel, which does the work of mips.
// Footprint is how many texels of the detail texture one pixel spans.
vec2 filtered_noises(vec2 fine_and_grain, float footprint) {
	return 0.5 + (fine_and_grain - 0.5) / max(footprint * vec2(0.2, 0.7), vec2(1.0));
}

// How wide a break's edge is drawn, given the change of break_depth across a pixel. Flakes that are too
// small to see still mix the two surfaces, so the edge widens by the noise that was filtered away.
float break_edge(float change, float footprint) {
	return max(change, 0.11 * (1.0 - 1.0 / max(0.04 * footprint * footprint, 1.0)));
}

float luminance(vec3 color) {
	return dot(color, vec3(0.2126, 0.7152, 0.0722));
}

// Hold says three things. Under 0.2 a surface is like glass, and hazes.
float glassiness(float hold) {
	return 1.0 - smoothstep(0.12, 0.24, hold);
}

// Over 0.5 it changes gradually, as wood greys, where others flake.
float softness(float hold) {
	return smoothstep(0.47, 0.54, hold);
}

// Over 0.62 it is a groove of the material.
float groove_depth(float hold) {
	return smoothstep(0.62, 0.95, hold);
}

// How much more or less than usual an item has aged, soiled and overgrown rather than stained. The first item is the usual one.
vec3 item_variation(vec3 shift) {
	return 2.0 * fract(shift + 0.5) - 1.0;
}

// Every item but the first has large patches that have fared worse (above 0) or better. The first shows what the artist painted.
float item_patches(Exposure x) {
	return unit_clamp(1000.0 * dot(x.shift, x.shift)) * (x.noise.x - 0.5);
}

// Every stage runs on this one clock. It is capped, so that it never reaches the onset of what is protected.
float weathered_age(Exposure x, Condition c) {
	float pace = (0.8 + 0.4 * x.noise.x + 0.4 * item_patches(x)) * (1.0 + 0.17 * item_variation(x.shift).x);
	return c.wear * min(pace, 1.35) * (1.0 + 0.1 * c.dead);
}

// How far wear has gone past a point's onset. The surface breaks at 0.
float break_depth(Exposure x, Condition c) {
	float onset = mix(2.0 * x.weather.a, 0.1, 0.9 * x.ageing);
	float in_grooves = 0.5 * groove_depth(x.aged.a) * smoothstep(0.0, 0.5, 2.0 - onset) * c.wear;
	return weathered_age(x, c) - onset + in_grooves + 0.24 * (x.noise.z - 0.5) + 0.08 * (x.noise.w - 0.5);
}

// Lays something over a share of a surface. MSpec is weighed by brightness, or the
// edge of a bright metal would turn into bright paint and draw a white outline.
Surface overlaid(Surface s, vec3 color, vec4 optics, float share) {
	vec3 albedo = mix(s.albedo, color, share);
	float mirrored = mix(s.optics.x * luminance(s.albedo), optics.x * luminance(color), share);
	vec3 finish = mix(s.optics.yzw, vec3(optics.yz, min(optics.w, max(s.optics.w, optics.x))), share);
	return Surface(albedo, vec4(mirrored / max(luminance(albedo), 1e-6), finish), s.film * (1.0 - share));
}

// The optics of dirt, rust and moss.
vec4 matte_optics() {
	return vec4(0.0, 0.2, 0.125, 0.1);
}

// The share of light that the coat of a non-metal turns back.
float coat_darkening(vec4 optics) {
	return trapped_share(optics.y, 1.0 + 4.0 * optics.z) * (1.0 - optics.x);
}

// The sun bleaches, metal tarnishes as far as its oxide is less red, and the shine goes.
Surface dulled(Surface s, Exposure x, Weathering m, float age) {
	float years = unit_clamp(age);
	float sun = m.bleach * years * x.occlusion * (0.85 + 0.15 * x.up) * (1.0 - s.optics.x) * (1.0 - 0.7 * glassiness(x.aged.a));
	vec3 color = mix(s.albedo, mix(luminance(s.albedo), 0.3, 0.14) * vec3(1.04, 1.0, 0.88), sun);
	color = mix(color, m.faded.color.rgb, m.faded.color.a * years * years);

	float tarnish = s.optics.x * unit_clamp(1.0 - x.aged.r / max(s.albedo.r, 1e-4));
	float tarnished = tarnish * sqrt(years) * (0.85 + 0.4 * x.noise.z + 0.4 * x.weather.g);
	color *= mix(vec3(1.0), 0.25 * s.albedo, unit_clamp(tarnished) * 0.85);

	float dull = unit_clamp(age * (0.1 + 2.4 * x.aged.a * (1.0 - glassiness(x.aged.a))));
	vec4 optics = vec4(s.optics.xyz, mix(s.optics.w, min(s.optics.w, 0.15 + 0.3 * s.optics.x), dull * dull));
	return Surface(color, mix(optics, m.faded.optics, m.faded.color.a * years * years), s.film);
}

// What lies under a break goes on ageing: fresh rust is bright, and old rust dark.
vec3 under_color(Exposure x, Weathering m, float depth) {
	vec3 under = mix(x.aged.rgb, m.under.color.rgb, m.under.color.a);
	float flaking = 1.0 - softness(x.aged.a);
	float rust = smoothstep(0.1, 0.3, x.weather.b) * smoothstep(0.35, 0.6, 1.0 - under.b / max(under.r, 1e-4)) * flaking;
	float mature = smoothstep(0.0, 0.3, min(depth, 0.3) * (1.0 - 0.3 * rust) + 0.3 * (x.noise.z - 0.5) + 0.4 * (x.noise.w - 0.5));
	vec3 plain = vec3(mix(1.0, mix(0.75, 1.1, mature), flaking));
	vec3 shade = mix(plain, mix(vec3(1.3, 1.2, 0.9), vec3(0.4, 0.47, 0.75), mature), rust);
	float mottle = 0.3 * (x.noise.z - 0.5) + 0.6 * (x.noise.w - 0.5) - 0.5 * (x.noise.x - 0.5);
	return under * shade * (1.0 + mottle * (0.3 + 0.7 * flaking));
}

// A film of algae comes first, then cushions of moss. Sand and snow are pale, and so is their film.
Surface overgrown(Surface s, Exposure x, Weathering m, float film, float cushion) {
	vec3 color = mix(m.growth_color, m.growth.color.rgb, m.growth.color.a);
	vec4 optics = mix(matte_optics(), m.growth.optics, m.growth.color.a);
	float pale = smoothstep(0.12, 0.3, luminance(color));
	Surface tinted = Surface(s.albedo * mix(vec3(1.0), color / max(largest(color), 1e-4), 0.55 * film), s.optics, s.film);
	Surface filmed = overlaid(tinted, color * mix(0.35, 0.9, pale), matte_optics(), 0.6 * film);
	vec3 tufts = 0.1 + 1.2 * x.noise.w + 0.7 * x.noise.z * x.noise.z * vec3(1.4, 1.0, 0.5);
	return overlaid(filmed, color * mix(tufts, vec3(0.9 + 0.2 * x.noise.w), pale), optics, cushion);
}

// Depth is break_depth, and edge is break_edge, or 0 where there are no pixels.
Weathered weathered(Surface made, Exposure x, Weathering m, Condition c, float depth, float edge) {
	float age = weathered_age(x, c);
	float years = unit_clamp(age);
	float begun = unit_clamp(6.0 * c.wear);
	float fine = x.noise.z;
	float grain = x.noise.w;
	float hold = x.aged.a;
	float groove = groove_depth(hold);
	vec3 variation = item_variation(x.shift);
	float streak = mix(0.55 + 0.9 * x.noise.y, 1.0, 0.7 * abs(x.up));
	float soil = x.weather.g * streak * (1.0 + 0.25 * variation.y + 0.7 * item_patches(x));
	float speck = 0.6 + 0.25 * fine + 0.45 * grain + 0.6 * smoothstep(0.8, 1.0, grain + 0.4 * fine * soil);

	// The work is done on the colour seen, so that losing the coat does not change it.
	float darkening = coat_darkening(made.optics);
	vec3 seen = made.albedo * (1.0 - darkening) / (1.0 - darkening * made.albedo);
	Surface s = dulled(Surface(seen, made.optics, made.film), x, m, age);

	// The break is crisp on what flakes, and never thinner than a pixel.
	float soft = softness(hold);
	float width = max(0.01 + 0.3 * soft, edge);
	float broken = begun * smoothstep(-width, width, depth);
	vec3 under = under_color(x, m, depth);
	// What changes gradually keeps some of its hue, so a faded banner still shows its team.
	under = mix(under, s.albedo * luminance(under) / max(luminance(s.albedo), 1e-4), 0.35 * soft * (1.0 - m.under.color.a));
	s = overlaid(s, under, mix(matte_optics(), m.under.optics, m.under.color.a), broken);

	// Soil absorbs, so the artist's detail shows through it. It is browner in some places, and fresh breaks carry less.
	float keeps = min(hold, 0.48) + 0.5 * groove;
	float dirt = (1.3 * c.grime + age * (0.75 + 0.8 * age)) * (4.4 * soil * soil + 0.13) * keeps * speck;
	float unsoiled = exp(-dirt);
	float clear = mix(unsoiled, sqrt(unsoiled), broken);
	s.albedo *= mix(vec3(0.98, 1.0, 1.02) + x.noise.x * vec3(0.12, 0.0, -0.24), vec3(1.0), clear);
	s = overlaid(s, m.grime_color, matte_optics(), 1.0 - clear);

	// Stain dyes what lies below rust, in streaks that lengthen, and rings each break before it opens.
	float carried = x.weather.b * streak * (1.0 - 0.5 * variation.z);
	float run = unit_clamp(carried * (0.4 + 0.9 * age) - 0.1 * (1.0 - years)) * (0.55 + 0.25 * fine + 0.4 * grain);
	float halo = smoothstep(-0.3, 0.05, depth) * smoothstep(0.05, 0.3, x.weather.b) * (1.0 - soft);
	float stained = unit_clamp(max(unit_clamp(2.5 * age) * run, 0.55 * begun * halo * halo));
	float dye = stained * (1.0 - 0.9 * broken);
	s.albedo *= mix(vec3(1.0), m.stain_color / max(largest(m.stain_color), 0.34), unit_clamp(1.2 * dye));
	s = overlaid(s, 0.65 * m.stain_color, matte_optics(), 0.75 * dye * dye);

	// Dust lies on sheltered tops, and dried rain hazes glass.
	float haze = glassiness(hold) * (c.dust + 0.6 * age) * (1.2 * soil * soil + 0.2);
	float dusty = unit_clamp((c.dust * max(x.up, 0.0) * (1.25 - x.occlusion) + haze) * speck);
	s = overlaid(s, m.dust_color, matte_optics(), 0.6 * dusty);

	// Growth comes last, and starts in the grooves.
	float lush = x.weather.r * age * age * (0.8 + 0.35 * keeps + 0.7 * groove) * (1.0 + 0.55 * variation.z);
	float film = smoothstep(0.1, 0.85, lush * speck);
	float cushion = begun * smoothstep(0.62, 0.72, lush + 0.3 * (fine - 0.5) + 0.35 * (grain - 0.5));
	s = overgrown(s, x, m, film, cushion);

	// Between the specks on it glass is as smooth as ever, so its reflection fades but does not blur.
	float bare = (1.0 - broken) * unsoiled * (1.0 - stained) * (1.0 - dusty) * (1.0 - film) * (1.0 - cushion);
	s.optics.w = mix(s.optics.w, made.optics.w, glassiness(hold) * smoothstep(0.0, 0.3, bare) * (1.0 - m.faded.color.a * years));

	darkening = coat_darkening(s.optics);
	seen = clamp(s.albedo, 0.0, 1.0);
	s.albedo = seen / (1.0 - darkening + darkening * seen);

	float thickness = (1.0 - soft) * (1.0 - cushion) * (0.25 + 0.75 * smoothstep(0.34, 0.42, hold));
	float rim = smoothstep(-0.02 - edge, 0.0, depth) * (1.0 - smoothstep(0.0, 0.035 + edge, depth));
	float lip = begun * thickness * rim * 0.04 / (0.04 + edge);
	// Peak is the material as it was made, to the bit.
	float touched = unit_clamp(1000.0 * (c.wear + c.grime + c.dust));
	return Weathered(blend_surfaces(made, s, touched), bare, lip, 0.5 * broken * thickness + cushion);
}

// Tips a normal into a break and over the lumps. Deeper is the direction in which break_depth grows along
// the surface, of any length, and grain is the detail texture's three grains, less their mean of one half.
vec3 weathered_normal(vec3 normal, Weathered w, vec3 deeper, vec3 grain) {
	vec3 tilt = 1.1 * w.lip * deeper / max(length(deeper), 1e-12) + w.bump * (5.0 * (grain - grain.yzx) + 0.6 * grain);
	return normalize(normal + tilt - normal * dot(tilt, normal));
}
