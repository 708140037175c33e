package stack

import (
	"patina/materials"
	"patina/materials/weathering"
)

func ofClimate[T any](at func(*weathering.Climate) *T) field[T] {
	return func(d *Document, _ int) *T { return at(&d.Weather.Climate) }
}

func climateSettings() []Setting {
	type c = weathering.Climate
	return group("Climate", OfStage,
		share("rain", "Rain", ofClimate(func(c *c) *float32 { return &c.Rain }),
			"Streaks below ledges, puddles on flat tops, and rust that runs."),
		share("damp", "Damp", ofClimate(func(c *c) *float32 { return &c.Damp }),
			"How far damp climbs from the ground, and how much grows."),
		share("sunshine", "Sunshine", ofClimate(func(c *c) *float32 { return &c.Sun }),
			"Bleaches colours, greys wood and perishes plastic."),
		share("salt", "Salt", ofClimate(func(c *c) *float32 { return &c.Salt }),
			"Quickens rust, and crusts the weather side."),
		share("soot", "Soot", ofClimate(func(c *c) *float32 { return &c.Soot }),
			"Blackens all that rain does not wash."),
		share("sand", "Drifts", ofClimate(func(c *c) *float32 { return &c.Sand }),
			"Sand, snow or dust that settles on ledges and in corners. It has the colour of growth."),
		share("handling", "Handling", ofClimate(func(c *c) *float32 { return &c.Handling }),
			"Wears edges and leaves grease beside them."),
		share("damage", "Damage", ofClimate(func(c *c) *float32 { return &c.Damage }),
			"Scorches, dents and blood."),
		share("wind", "Wind", ofClimate(func(c *c) *float32 { return &c.Wind }),
			"How much harder the weather side is hit than the lee."),
		number("wind_from", "Wind from", -180, 180, "°", ofClimate(func(c *c) *float32 { return &c.WindFrom }),
			"The side that the wind blows on: 0° is the front and 90° the right."),
		colour("growth_color", "Growth colour", ofClimate(func(c *c) *materials.RGB { return &c.GrowthColor }),
			"The colour of moss, or of sand or snow."),
	)
}

func groundSettings() []Setting {
	const far = 10_000
	return group("Ground", OfStage,
		Setting{
			Key: "ground_height", Label: "Ground height", Min: -far, Max: far, Unit: " m",
			Tip: "Damp rises and rain splashes from here. Put it far below a thing that flies.",
			Get: func(d *Document, _ int) materials.RGB {
				if d.Model == nil {
					return materials.RGB{}
				}
				return materials.Grey(d.GroundHeight())
			},
			Set: func(d *Document, _ int, v materials.RGB) { d.Weather.Ground = &v[0] },
		},
	)
}

// choosing makes settings mark what they set as the artist's own, which weathering then takes in place of the climate's.
func choosing(mark func(*materials.Chosen) *bool, list ...Setting) []Setting {
	for i := range list {
		set := list[i].Set
		list[i].Set = func(d *Document, material int, v materials.RGB) {
			set(d, material, v)
			*mark(&d.Materials[material].Chosen) = true
		}
	}
	return list
}

func decaySettings() []Setting {
	type c = materials.Chosen
	dirt := func(key, label string, mark func(*c) *bool, at func(*Material) *materials.RGB, tip string) Setting {
		return choosing(mark, colour(key, label, ofMaterial(at), tip))[0]
	}
	return group("Decay", OfMaterial,
		choice("decay", "Style", materials.Decays, ofMaterial(func(m *Material) *materials.Decay { return &m.Decay }),
			"Weathered simulates rain, sun and damp on the model. Flat blends in plain swatches, which suits stylised art."),
		number("wear_scale", "Wear scale", 0.05, 32, "×", ofMaterial(func(m *Material) *float32 { return &m.WearScale }),
			"Higher values break the wear into smaller flakes and blotches."),
		dirt("grime_color", "Grime colour", func(c *c) *bool { return &c.Grime }, func(m *Material) *materials.RGB { return &m.GrimeColor },
			"The colour of dirt."),
		dirt("dust_color", "Dust colour", func(c *c) *bool { return &c.Dust }, func(m *Material) *materials.RGB { return &m.DustColor },
			"The colour of dust on top."),
		dirt("stain_color", "Stain colour", func(c *c) *bool { return &c.Stain }, func(m *Material) *materials.RGB { return &m.StainColor },
			"The colour of what runs from rust. Until you set it, it is that of the oxide above."),
	)
}
