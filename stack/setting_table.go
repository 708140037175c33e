package stack

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"patina/materials"
	"patina/presets"
)

// Settings lists every setting, in the order that panels show them.
var Settings = slices.Concat(
	conditionSettings(), materialSettings(), decaySettings(), climateSettings(), groundSettings(),
	choosing(func(c *materials.Chosen) *bool { return &c.Decayed },
		swatchSettings("decayed", "Decayed", func(m *Material) *materials.Swatch { return &m.Decayed })...),
	choosing(func(c *materials.Chosen) *bool { return &c.Dead },
		swatchSettings("dead", "Dead", func(m *Material) *materials.Swatch { return &m.Dead })...),
	choosing(func(c *materials.Chosen) *bool { return &c.Mottle },
		swatchSettings("mottle", "Mottle", func(m *Material) *materials.Swatch { return &m.Mottle })...),
	lightSettings(), pictureSettings(), planeSettings(),
)

func ofCondition[T any](at func(*presets.Condition) *T) field[T] {
	return func(d *Document, i int) *T { return at(d.Conditions.Of(presets.State(i))) }
}

func ofMaterial[T any](at func(*Material) *T) field[T] {
	return func(d *Document, i int) *T { return at(&d.Materials[i]) }
}

func ofStage[T any](at func(*Stage) *T) field[T] {
	return func(d *Document, _ int) *T { return at(&d.Stage) }
}

func conditionSettings() []Setting {
	type c = presets.Condition
	return group("Condition", OfCondition,
		share("wear", "Wear", ofCondition(func(c *c) *float32 { return &c.Wear }),
			"How far decay has spread."),
		share("grime", "Grime", ofCondition(func(c *c) *float32 { return &c.Grime }),
			"Dirt that gathers in crevices."),
		share("dust", "Dust", ofCondition(func(c *c) *float32 { return &c.Dust }),
			"Dust that settles on whatever faces up."),
		share("glow", "Glow", ofCondition(func(c *c) *float32 { return &c.Glow }),
			"How much of its own light the object still gives."),
		toggle("dead", "Dead", ofCondition(func(c *c) *bool { return &c.Dead }),
			"Puts out every light, and takes decay a step further."),
	)
}

func materialSettings() []Setting {
	return group("Material", OfMaterial,
		choice("shader", "Shader", materials.Shaders, ofMaterial(func(m *Material) *materials.Shader { return &m.Shader }),
			"Solid for nearly everything. Glass, leaves and fire let light through."),
		tiling(),
		number("parallax_depth", "Parallax depth", 0, 0.2, "", ofMaterial(func(m *Material) *float32 { return &m.ParallaxDepth }),
			"How deep black lies in a height map, as a share of the texture's width."),
		share("ageing_strength", "Ageing strength", ofMaterial(func(m *Material) *float32 { return &m.AgeingStrength }),
			"How much oxide painted Ageing shows. At 0 it only steers where wear begins."),
		number("film_microns", "Film", 0, 20, " µm", ofMaterial(func(m *Material) *float32 { return &m.FilmMicrons }),
			"How thick a clear oxide grows. Its rainbow is richest under 1 µm."),
		share("detail_gain", "Detail gain", ofMaterial(func(m *Material) *float32 { return &m.DetailGain }),
			"How strong the fine grain of DetailMod is."),
		number("emission_max", "Emission max", 0, 64, "×", ofMaterial(func(m *Material) *float32 { return &m.EmissionMax }),
			"How bright white emission is. Above 1 it blooms."),
		share("translucency", "Translucency", ofMaterial(func(m *Material) *float32 { return &m.Translucency }),
			"For leaves: how much sunlight leaks through from behind."),
		share("flames", "Flames", ofMaterial(func(m *Material) *float32 { return &m.Flames }),
			"For fire: cuts it into tongues that rise. At 0 it glows as it is painted."),
		share("sparkle", "Sparkle", ofMaterial(func(m *Material) *float32 { return &m.Sparkle }),
			"Tiny facets that glint in the sun as the view moves, as in sand, snow or granite."),
		toggle("one_sided", "One-sided", ofMaterial(func(m *Material) *bool { return &m.OneSided }),
			"Hides the backs of faces, as most engines do. They still cast shadows."),
	)
}

// tiling scales the material's two transforms together, keeping their proportions.
func tiling() Setting {
	repeat := func(m *Material) float32 { return mgl32.Abs(m.Tiling.Scale()[0]) }
	return Setting{
		Key: "tiling", Label: "Tiling", Min: 0.05, Max: 64, Unit: "×",
		Tip: "How often the material repeats across its UVs. Relief keeps in step.",
		Get: func(d *Document, i int) materials.RGB { return materials.Grey(repeat(&d.Materials[i])) },
		Set: func(d *Document, i int, v materials.RGB) {
			m := &d.Materials[i]
			was := repeat(m)
			for _, t := range []*materials.Transform{&m.Tiling, &m.ReliefTiling} {
				t.Repeat = [2]float32{t.Scale()[0] / was * v[0], t.Scale()[1] / was * v[0]}
			}
		},
	}
}

func swatchSettings(key, label string, at func(*Material) *materials.Swatch) []Setting {
	channel := func(c materials.Channel, in func(*materials.Swatch) *float32) Setting {
		return share(key+"_"+c.String(), c.Info().Label, ofMaterial(func(m *Material) *float32 { return in(at(m)) }), c.Info().Tip)
	}
	return group(label, OfMaterial,
		Setting{
			Key: key + "_color", Label: "Colour", Tip: "The colour that this version shows.", Form: Colour,
			Get: func(d *Document, i int) materials.RGB { return at(&d.Materials[i]).Seen() },
			Set: func(d *Document, i int, v materials.RGB) { at(&d.Materials[i]).SetSeen(v) },
		},
		channel(materials.Smoothness, func(s *materials.Swatch) *float32 { return &s.Smoothness }),
		channel(materials.Gloss, func(s *materials.Swatch) *float32 { return &s.Gloss }),
		channel(materials.Purity, func(s *materials.Swatch) *float32 { return &s.Purity }),
		channel(materials.MSpec, func(s *materials.Swatch) *float32 { return &s.MSpec }),
		share(key+"_cover", "Cover", ofMaterial(func(m *Material) *float32 { return &at(m).Cover }),
			"How fully this version hides the material under it."),
	)
}

func lightSettings() []Setting {
	return group("Light", OfStage,
		number("sky_turn", "Turn sky", -180, 180, "°", ofStage(func(s *Stage) *float32 { return &s.Sky.Turn }),
			"Turns the sky and its sun together."),
		number("sun_azimuth", "Sun direction", -180, 180, "°", ofStage(func(s *Stage) *float32 { return &s.Sun.Azimuth }),
			"Moves the sun around the model and leaves the sky."),
		number("sun_elevation", "Sun height", -10, 90, "°", ofStage(func(s *Stage) *float32 { return &s.Sun.Elevation }),
			"The sun's angle above the horizon."),
		number("sun_diameter", "Sun size", 0.1, 30, "°", ofStage(func(s *Stage) *float32 { return &s.Sun.Diameter }),
			"The width of the sun's disc, 0.53° on Earth. A wider sun gives softer highlights."),
		number("sun_strength", "Sun strength", 0, 16, "×", ofStage(func(s *Stage) *float32 { return &s.Sun.Strength }),
			"How bright the sun is."),
		colour("sun_color", "Sun colour", ofStage(func(s *Stage) *materials.RGB { return &s.Sun.Color }),
			"The colour of sunlight."),
		groundColor(),
		toggle("flat_ground", "Flat ground", ofStage(func(s *Stage) *bool { return &s.Sky.FlatGround }),
			"Puts the ground colour in place of the ground in your own sky's picture."),
		toggle("ground", "Ground", ofStage(func(s *Stage) *bool { return &s.Ground }),
			"Shows a floor that catches the model's shadow."),
		number("buried", "Buried", 0, 0.9, "", ofStage(func(s *Stage) *float32 { return &s.Buried }),
			"How much of the model's height lies under the floor, such as a building's foundations."),
		toggle("shadows", "Shadows", ofStage(func(s *Stage) *bool { return &s.Shadows }),
			"Lets the sun cast shadows."),
		choice("canopy", "Canopy", []Canopy{"", Trees, Buildings}, ofStage(func(s *Stage) *Canopy { return &s.Canopy }),
			"Shades the model as trees or buildings around it would. Turning the sky moves the shade."),
		toggle("sao", "Screen occlusion", ofStage(func(s *Stage) *bool { return &s.Obscurance }),
			"Darkens creases from the picture's own depth (Scalable Ambient Obscurance), on top of baked Occlusion."),
		share("flicker", "Flicker", ofStage(func(s *Stage) *float32 { return &s.Flicker }),
			"Makes baked light waver like a torch, while the flames and lamps themselves stay steady."),
	)
}

// groundColor would do nothing under a sky that has a ground of its own, so it also flattens that.
func groundColor() Setting {
	s := colour("ground_color", "Ground colour", ofStage(func(s *Stage) *materials.RGB { return &s.GroundColor }),
		"The colour below the horizon, which lights the model from beneath.")
	s.Set = func(d *Document, _ int, v materials.RGB) {
		d.Stage.GroundColor = v
		d.Stage.Sky.FlatGround = d.Stage.Sky.Files != nil
	}
	return s
}

func pictureSettings() []Setting {
	return slices.Concat(
		group("Camera", OfStage,
			choice("backdrop", "Backdrop", []Backdrop{"", SharpSky, StudioPaper}, ofStage(func(s *Stage) *Backdrop { return &s.Backdrop }),
				"What lies behind the model: the sky, blurred or sharp, or clean studio paper. The light stays the same."),
			number("lens", "Lens", 14, 200, " mm", ofStage(func(s *Stage) *float32 { return &s.FocalLength }),
				"The focal length. A short lens deepens the perspective, and a long one flattens it."),
			share("depth_of_field", "Depth of field", ofStage(func(s *Stage) *float32 { return &s.DepthOfField }),
				"Blurs what is nearer or further than the middle of the view, once the camera rests."),
			number("exposure", "Exposure", -10, 10, " stops", ofStage(func(s *Stage) *float32 { return &s.Exposure }),
				"Each stop doubles the brightness of the picture."),
			share("bloom", "Bloom", ofStage(func(s *Stage) *float32 { return &s.Bloom }),
				"The halo around very bright light."),
			share("flare", "Flare", ofStage(func(s *Stage) *float32 { return &s.Flare }),
				"The star around a glint of the sun."),
			toggle("tone_map", "Tone mapping", ofStage(func(s *Stage) *bool { return &s.ToneMap }),
				"Rolls highlights off gently and leaves all darker colours as they are. Off clips them."),
		),
		group("Team", OfStage,
			colour("team_primary", "Primary", ofStage(func(s *Stage) *materials.RGB { return &s.TeamPrimary }),
				"The team colour of Faction, and of a colormap's green."),
			colour("team_secondary", "Secondary", ofStage(func(s *Stage) *materials.RGB { return &s.TeamSecondary }),
				"The team colour of a colormap's blue."),
		),
	)
}

func planeSettings() []Setting {
	const far = 10_000
	return group("Plane", OfStage,
		toggle("plane", "Blend by plane", ofStage(func(s *Stage) *bool { return &s.Plane.On }),
			"Shows a second material below a plane: a waterline, mud or rust."),
		toggle("plane_wet", "Wet", ofStage(func(s *Stage) *bool { return &s.Plane.Wet }),
			"Darkens and polishes what is below the plane, in place of a second material. Raise it above the model for rain."),
		number("plane_height", "Height", -far, far, " m", ofStage(func(s *Stage) *float32 { return &s.Plane.Height }),
			"How far the plane lies from the origin, along its own direction."),
		number("plane_offset", "Offset", -far, far, " m", ofStage(func(s *Stage) *float32 { return &s.Plane.Offset }),
			"Pushes the blend below the plane."),
		number("plane_size", "Sharpness", 0.01, 1000, " /m", ofStage(func(s *Stage) *float32 { return &s.Plane.Size }),
			"Higher values make the blend narrower."),
		planeAngle("plane_tilt", "Tilt", 0, 0, "How far the plane leans from level. At 180° the second material lies on top, like snow."),
		planeAngle("plane_heading", "Heading", 1, -180, "Which way the plane leans."),
	)
}

// planeAngle is the tilt (0) or the heading (1) of the plane's normal.
func planeAngle(key, label string, which int, low float32, tip string) Setting {
	angles := func(n mgl32.Vec3) [2]float64 {
		x, y, z := float64(n[0]), float64(n[1]), float64(n[2])
		return [2]float64{math.Atan2(math.Hypot(x, z), y), math.Atan2(x, z)}
	}
	return Setting{
		Key: key, Label: label, Tip: tip, Min: low, Max: 180, Unit: "°",
		Get: func(d *Document, _ int) materials.RGB {
			return materials.Grey(mgl32.RadToDeg(float32(angles(d.Stage.Plane.Normal)[which])))
		},
		Set: func(d *Document, _ int, v materials.RGB) {
			a := angles(d.Stage.Plane.Normal)
			a[which] = float64(v[0]) * math.Pi / 180
			// A level plane has no heading, so a trace of lean remembers it.
			lean := max(math.Sin(a[0]), 1e-9)
			d.Stage.Plane.Normal = mgl32.Vec3{float32(lean * math.Sin(a[1])), float32(math.Cos(a[0])), float32(lean * math.Cos(a[1]))}
		},
	}
}
