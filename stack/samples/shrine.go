package samples

import (
	"patina/assets/shapes"
	"patina/materials"
	"patina/materials/layers"
	"patina/materials/library"
	"patina/stack"
)

// finish is a library material as the shrine wears it.
type finish struct {
	library string
	side    int
	repeat  float32
}

var finishes = [...]finish{
	shapes.ShrineStone:   {"Limestone", 512, 1.2},
	shapes.ShrineWood:    {"Walnut", 256, 2},
	shapes.ShrineLacquer: {"Red lacquer", 128, 2},
	shapes.ShrineCopper:  {"Hammered copper", 256, 3},
	shapes.ShrineBrass:   {"Gold", 128, 3},
	shapes.ShrineCloth:   {"Linen", 256, 3},
	shapes.ShrinePaper:   {"Paper", 256, 2.5},
}

func shrine() *stack.Document {
	doc := stack.New("Lantern shrine", shapes.Shrine())
	doc.Materials = make([]stack.Material, len(finishes))
	for part, f := range finishes {
		m := stack.MaterialOf(library.Builtin(f.library))
		m.Width, m.Height = f.side, f.side
		m.Tiling, m.ReliefTiling = materials.Repeated(f.repeat), materials.Repeated(f.repeat)
		doc.Materials[part], doc.Parts[part].Material = m, part
	}
	object := &doc.Objects[0]
	object.Name = "Shrine"
	object.Layers = append(object.Layers,
		onPart("Team colour", shapes.ShrineCloth, layers.Channels{materials.Faction: layers.Flat(1)}),
		onPart("Lamplight", shapes.ShrinePaper, layers.Channels{materials.Emission: layers.FlatColor(materials.RGB{1, 0.45, 0.1})}))
	return doc
}

func onPart(name string, part int, channels layers.Channels) layers.Layer {
	layer := layers.New(name, channels)
	layer.Masks = []layers.Mask{layers.NewMask("Parts", layers.Source{Parts: []int{part}})}
	return layer
}
