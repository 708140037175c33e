package samples

import (
	"patina/assets/shapes"
	"patina/materials"
	"patina/materials/layers"
	"patina/stack"
	"patina/textures/noise"
)

func shrine(baked bakes) *stack.Document {
	doc := stack.New("Lantern shrine", shapes.Shrine())
	doc.Materials = make([]stack.Material, len(finishes))
	for part, f := range finishes {
		doc.Materials[part] = f.material()
		doc.Parts[part].Material = part
		doc.Styling.AssignRow(part, f.row)
	}
	// These are closed and hold most of the triangles, so half of those need never be drawn.
	for _, part := range []int{shapes.ShrineCopper, shapes.ShrineGilt, shapes.ShrineLacquer} {
		doc.Materials[part].OneSided = true
	}
	doc.Materials[shapes.ShrinePaper].EmissionMax = 1.1 / paperGlow // about white, so that it can be seen to brighten
	doc.Stage.GroundColor = materials.RGB{0.1, 0.1, 0.096}
	doc.FirstPart = shapes.ShrineLacquer // it has a coat, so Smoothness, Gloss and Purity all show on it
	doc.Stage.Sky.Turn = 12
	object := &doc.Objects[0]
	object.Name = "Shrine"
	object.Maps = map[layers.Map]*layers.Picture{layers.OcclusionMap: baked[occlusionBake], layers.PartMap: baked[partsBake]}
	object.Layers = append(object.Layers,
		dents(),
		onParts(layers.New("Team colour", layers.Channels{materials.Faction: layers.Flat(0.96)}), shapes.ShrineCloth),
		lamplight(baked[flameBake]),
		thrownLight(baked[glowBake]))
	doc.StampGlows()
	return doc
}

// dents keep beaten sheet and dressed stone from looking machined.
func dents() layers.Layer {
	return onParts(layers.New("Dents", layers.Channels{materials.Normal: {
		Pattern: noise.Pattern{Kind: "hammered", Scale: 110}, Encoding: layers.Slope, Strength: 0.025,
	}}), shapes.ShrineCopper, shapes.ShrineStone)
}

// paperGlow is the paper's brightest emission. The paper is no flame but is lit by one,
// so it stays within the range of baked light, which flickers.
const paperGlow = 0.96 * materials.BakedLightLimit

func lamplight(flame *layers.Picture) layers.Layer {
	var ramp []layers.Value
	for _, color := range []materials.RGB{{0.5, 0.13, 0.008}, {0.75, 0.29, 0.025}, {1, 0.6, 0.14}} {
		ramp = append(ramp, layers.Value(color.Scale(paperGlow)))
	}
	return onParts(layers.New("Lamplight", layers.Channels{materials.Emission: {
		Picture: flame, Levels: layers.Levels{Black: 0.45}, Ramp: ramp,
	}}), shapes.ShrinePaper)
}

// thrownLight is several times the bake, as a painter would have it, so that it shows at night.
func thrownLight(glow *layers.Picture) layers.Layer {
	layer := layers.GlowRole.New(layers.Channels{materials.Emission: {Picture: glow, Levels: layers.Levels{White: 0.2}}})
	layer.Opacity = 0.96 * materials.BakedLightLimit
	layer.Blend = layers.Add
	return layer
}

func onParts(layer layers.Layer, parts ...int) layers.Layer {
	layer.Masks = []layers.Mask{layers.NewMask("Parts", layers.Source{Parts: parts})}
	return layer
}
