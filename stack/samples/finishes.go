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
	row    string
	side   int
	repeat float32
	// tint multiplies its colour, and change makes any other edit to its layer.
	tint   materials.RGB
	change func(*layers.Layer)
}

var finishes = [...]finish{
	shapes.ShrineCopper: {
		name: "Copper", library: "Copper", row: "roof", side: 256, repeat: 2, tint: materials.RGB{0.95, 0.6, 0.34},
		change: satin(0.76, 0.9, 0.625),
	},
	shapes.ShrineGilt: {
		name: "Gilt", library: "Gold", row: "metal", side: 128, repeat: 3, tint: materials.RGB{1, 0.8, 0.56},
		change: satin(0.8, 0.92, 0.08),
	},
	shapes.ShrineLacquer: {
		name: "Lacquer", library: "Red lacquer", row: "trim", side: 128, repeat: 2, tint: materials.Grey(1),
		change: satin(0.8, 0.9, 0.1),
	},
	shapes.ShrineWood: {
		name: "Wood", library: "Walnut", row: "frame", side: 256, repeat: 2, tint: materials.Grey(1),
	},
	shapes.ShrineStone: {
		name: "Stone", library: "Limestone", row: "wall", side: 512, repeat: 1.3, tint: materials.RGB{0.76, 0.72, 0.72},
	},
	shapes.ShrineCloth: {
		name: "Cloth", library: "Linen", row: "cloth", side: 256, repeat: 2.5, tint: materials.Grey(1),
	},
	shapes.ShrinePaper: {
		name: "Paper", library: "Paper", row: "glass", side: 256, repeat: 2.5, tint: materials.RGB{0.34, 0.28, 0.19},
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
	m.EmissionMax = 1.5
	if f.change != nil {
		f.change(&m.Layers[0])
	}
	if f.tint != materials.Grey(1) {
		tint := layers.New("Tint", layers.Channels{materials.Albedo: layers.FlatColor(f.tint)})
		tint.Blend = layers.Multiply
		m.Layers[0].Sublayers = append(m.Layers[0].Sublayers, tint)
	}
	return m
}
