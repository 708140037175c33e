package samples

import (
	"patina/assets/shapes"
	"patina/materials"
	"patina/materials/layers"
	"patina/materials/library"
	"patina/stack"
)

// finish is a library material as the shrine uses it.
type finish struct {
	name, library string
	// row is its place in a look.
	row               string
	side              int
	repeat, wearScale float32
	// tint multiplies its colour, and change makes any other edit to its layer.
	tint                  materials.RGB
	change                func(*layers.Layer)
	decayed, dead, mottle roughSwatch
}

// roughSwatch is a swatch's sRGB colour and its cover. The rest of it is the default.
type roughSwatch struct {
	color [3]uint8
	cover float32
}

var finishes = [...]finish{
	shapes.ShrineCopper: {
		name: "Copper", library: "Copper", row: "roof", side: 256, repeat: 2, wearScale: 2.4, tint: materials.RGB{0.95, 0.6, 0.34},
		change:  satin(0.76, 0.9, 0.625),
		decayed: roughSwatch{[3]uint8{103, 150, 131}, 0.93},
		dead:    roughSwatch{[3]uint8{104, 116, 110}, 0.94},
		mottle:  roughSwatch{[3]uint8{72, 80, 77}, 0.94},
	},
	shapes.ShrineGilt: {
		name: "Gilt", library: "Gold", row: "metal", side: 128, repeat: 3, wearScale: 3, tint: materials.RGB{1, 0.8, 0.56},
		change:  satin(0.8, 0.92, 0.08),
		decayed: roughSwatch{[3]uint8{70, 56, 40}, 0.8},
		dead:    roughSwatch{[3]uint8{84, 76, 62}, 0.92},
		mottle:  roughSwatch{[3]uint8{48, 46, 42}, 0.94},
	},
	shapes.ShrineLacquer: {
		name: "Lacquer", library: "Red lacquer", row: "trim", side: 128, repeat: 2, wearScale: 3, tint: materials.Grey(1),
		change:  satin(0.8, 0.9, 0.1),
		decayed: roughSwatch{[3]uint8{122, 100, 80}, 0.94},
		dead:    roughSwatch{[3]uint8{112, 88, 80}, 0.94},
		mottle:  roughSwatch{[3]uint8{78, 72, 66}, 0.96},
	},
	shapes.ShrineWood: {
		name: "Wood", library: "Walnut", row: "frame", side: 256, repeat: 2, wearScale: 2, tint: materials.Grey(1),
		decayed: roughSwatch{[3]uint8{92, 84, 72}, 0.6},
		dead:    roughSwatch{[3]uint8{112, 106, 98}, 0.7},
		mottle:  roughSwatch{[3]uint8{56, 52, 46}, 0.75},
	},
	shapes.ShrineStone: {
		name: "Stone", library: "Limestone", row: "wall", side: 512, repeat: 1.3, wearScale: 2.4, tint: materials.RGB{0.76, 0.72, 0.72},
		decayed: roughSwatch{[3]uint8{80, 92, 46}, 0.7},
		dead:    roughSwatch{[3]uint8{108, 106, 102}, 0.72},
		mottle:  roughSwatch{[3]uint8{92, 90, 86}, 0.78},
	},
	shapes.ShrineCloth: {
		name: "Cloth", library: "Linen", row: "cloth", side: 256, repeat: 2.5, wearScale: 2.5, tint: materials.Grey(1),
		decayed: roughSwatch{[3]uint8{104, 112, 122}, 0.6},
		dead:    roughSwatch{[3]uint8{122, 120, 110}, 0.9},
		mottle:  roughSwatch{[3]uint8{92, 90, 82}, 0.9},
	},
	shapes.ShrinePaper: {
		name: "Paper", library: "Paper", row: "glass", side: 256, repeat: 2.5, wearScale: 2, tint: materials.RGB{0.34, 0.28, 0.19},
		decayed: roughSwatch{[3]uint8{72, 56, 36}, 0.85},
		dead:    roughSwatch{[3]uint8{84, 80, 72}, 0.85},
		mottle:  roughSwatch{[3]uint8{46, 44, 40}, 0.9},
	},
}

// satin takes the mirror polish off a material, so that it catches the sun, and chooses its oxide.
func satin(dullest, smoothest, oxide float32) func(*layers.Layer) {
	return func(l *layers.Layer) {
		smoothness := l.Channels[materials.Smoothness]
		smoothness.Ramp = []layers.Value{layers.Value(materials.Grey(dullest)), layers.Value(materials.Grey(smoothest))}
		l.Set(materials.Smoothness, smoothness)
		l.Set(materials.AgedColor, layers.Flat(oxide))
	}
}

func (f finish) material() stack.Material {
	m := stack.MaterialOf(library.Builtin(f.library))
	m.Name, m.Width, m.Height = f.name, f.side, f.side
	m.Tiling, m.ReliefTiling = materials.Repeated(f.repeat), materials.Repeated(f.repeat)
	m.WearScale, m.AgeingStrength, m.EmissionMax = f.wearScale, 0.6, 1.5
	if f.change != nil {
		f.change(&m.Layers[0])
	}
	if f.tint != materials.Grey(1) {
		tint := layers.New("Tint", layers.Channels{materials.Albedo: layers.FlatColor(f.tint)})
		tint.Blend = layers.Multiply
		m.Layers[0].Sublayers = append(m.Layers[0].Sublayers, tint)
	}
	rough := materials.DefaultProperties()
	m.Decayed, m.Dead, m.Mottle = f.decayed.on(rough.Decayed), f.dead.on(rough.Dead), f.mottle.on(rough.Mottle)
	return m
}

func (r roughSwatch) on(s materials.Swatch) materials.Swatch {
	s.Albedo = materials.FromSRGB(r.color[0], r.color[1], r.color[2])
	s.Cover = r.cover
	return s
}
