package samples

import (
	"patina/assets/shapes"
	"patina/materials"
	"patina/materials/layers"
	"patina/stack"
	"patina/stack/bake"
	"patina/textures/noise"
)

func shrine(baked bakes) *stack.Document {
	doc := stack.New("Lantern shrine", shapes.Shrine())
	doc.Materials = make([]stack.Material, len(finishes))
	for part, f := range finishes {
		doc.Materials[part], doc.Parts[part].Material = f.material(), part
		doc.Dressing.Wear(part, f.row)
	}
	object := &doc.Objects[0]
	object.Name = "Shrine"
	object.Maps = map[layers.Map]*layers.Picture{layers.OcclusionMap: baked[occlusionBake], layers.PartMap: baked[partsBake]}
	object.Layers = append(object.Layers,
		weather(),
		onParts(layers.New("Team colour", layers.Channels{materials.Faction: layers.Flat(0.96)}), shapes.ShrineCloth),
		lamplight(baked[flameBake]),
		thrownLight(baked[glowBake]))
	return doc
}

// weather starts wear early, in patches. The materials take no oxide from it, so peak stays new.
func weather() layers.Layer {
	return layers.New("Weather", layers.Channels{materials.Ageing: {
		Pattern: noise.Pattern{Kind: "fractal", Scale: 28, Amount: 0.3, Seed: 4},
		Levels:  layers.Levels{Black: 0.3, White: 0.85},
		Ramp:    []layers.Value{{}, layers.Value(materials.Grey(0.55))},
	}})
}

func lamplight(flame *layers.Picture) layers.Layer {
	return onParts(layers.New("Lamplight", layers.Channels{materials.Emission: {
		Picture: flame, Levels: layers.Levels{Black: 0.45},
		Ramp: []layers.Value{{0.5, 0.13, 0.008}, {0.75, 0.29, 0.025}, {1, 0.6, 0.14}},
	}}), shapes.ShrinePaper)
}

func thrownLight(glow *layers.Picture) layers.Layer {
	layer := layers.New(bake.GlowLayer, layers.Channels{materials.Emission: {Picture: glow}})
	layer.Blend = layers.Add
	return layer
}

func onParts(layer layers.Layer, parts ...int) layers.Layer {
	layer.Masks = []layers.Mask{layers.NewMask("Parts", layers.Source{Parts: parts})}
	return layer
}
