package samples

import (
	"patina/assets/shapes"
	"patina/materials"
	"patina/materials/layers"
	"patina/materials/library"
	"patina/stack"
	"patina/stack/bake"
)

// finish is a library material as the shrine wears it, and its row in a look.
type finish struct {
	library, row string
	side         int
	repeat       float32
}

var finishes = [...]finish{
	shapes.ShrineStone:   {"Limestone", "wall", 512, 1.2},
	shapes.ShrineWood:    {"Walnut", "frame", 256, 2},
	shapes.ShrineLacquer: {"Red lacquer", "trim", 128, 2},
	shapes.ShrineCopper:  {"Hammered copper", "roof", 256, 3},
	shapes.ShrineBrass:   {"Gold", "metal", 128, 3},
	shapes.ShrineCloth:   {"Linen", "cloth", 256, 3},
	shapes.ShrinePaper:   {"Paper", "glass", 256, 2.5},
}

func shrine(baked bakes) *stack.Document {
	doc := stack.New("Lantern shrine", shapes.Shrine())
	doc.Materials = make([]stack.Material, len(finishes))
	for part, f := range finishes {
		m := stack.MaterialOf(library.Builtin(f.library))
		m.Width, m.Height = f.side, f.side
		m.Tiling, m.ReliefTiling = materials.Repeated(f.repeat), materials.Repeated(f.repeat)
		m.EmissionMax = 1.5
		doc.Materials[part], doc.Parts[part].Material = m, part
		doc.Dressing.Wear(part, f.row)
	}
	object := &doc.Objects[0]
	object.Name = "Shrine"
	object.Maps = map[layers.Map]*layers.Picture{layers.OcclusionMap: baked[occlusionBake], layers.PartMap: baked[partsBake]}
	thrown := layers.New(bake.GlowLayer, layers.Channels{materials.Emission: {Picture: baked[glowBake]}})
	thrown.Blend = layers.Add
	object.Layers = append(object.Layers,
		onPart("Team colour", shapes.ShrineCloth, layers.Channels{materials.Faction: layers.Flat(1)}),
		onPart("Lamplight", shapes.ShrinePaper, layers.Channels{materials.Emission: {
			Picture: baked[flameBake], Levels: layers.Levels{Black: 0.4},
			Ramp: []layers.Value{{0.5, 0.12, 0.012}, {0.8, 0.29, 0.04}, {1, 0.58, 0.17}},
		}}),
		thrown)
	return doc
}

func onPart(name string, part int, channels layers.Channels) layers.Layer {
	layer := layers.New(name, channels)
	layer.Masks = []layers.Mask{layers.NewMask("Parts", layers.Source{Parts: []int{part}})}
	return layer
}
