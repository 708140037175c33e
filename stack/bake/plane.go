package bake

import (
	"context"
	"errors"
	"slices"

	"patina/assets"
	"patina/assets/raster"
	"patina/materials"
	"patina/materials/layers"
	"patina/stack"
	"patina/stack/composite"
	"patina/textures"
)

// FixPlane returns a document with the blend plane off and its effect in the
// textures. Each material that the plane reaches becomes unique if it was not,
// and gains the lower material as a masked layer. The object's emission and team
// colour end where it begins. A stack has one set of swatches, so only a material that lay
// wholly below the plane goes on to decay as the lower one did.
func FixPlane(ctx context.Context, doc *stack.Document, progress stack.Progress) (*stack.Document, error) {
	if !doc.Stage.Plane.On {
		return nil, errors.New("the blend plane is off")
	}
	shown, err := composite.NewStream(ctx, doc.WithFlatDecay(), nil)
	if err != nil {
		return nil, err
	}
	at := doc.Stage.Plane
	p := &planeBaker{
		world: newWorld(ctx, doc), Plane: at.Plane,
		lower: &doc.Materials[at.Material], noise: doc.Stage.DetailTexture(), component: 3,
	}
	if shown.PlaneNoise != nil {
		p.noise = shown.PlaneNoise.Join()
		p.component = 0
	}
	result := doc.Clone()
	for i := range doc.Materials {
		if p.touches(doc.PartsOf(stack.MaterialID(i))) && SharesTexels(doc, i) {
			if result, err = MakeUnique(ctx, result, i, progress.Between(0, 0.4).Step(i, len(doc.Materials))); err != nil {
				return nil, err
			}
		}
	}
	sheets := slices.DeleteFunc(result.Sheets(), func(id stack.SheetID) bool { return !p.touches(result.PartsOf(id)) })
	for i, id := range sheets {
		if err := p.fixInto(ctx, result, id, progress.Between(0.4, 0.9).Step(i, len(sheets))); err != nil {
			return nil, err
		}
	}
	result.Stage.Plane.On = false
	// A material that became unique has lost its maps.
	return Missing(ctx, result, progress.Between(0.9, 1), nil)
}

// planeBaker is the blend plane, with the noise that roughens its edge.
type planeBaker struct {
	*world
	materials.Plane
	lower     *stack.Material
	noise     *textures.Bytes
	component int
}

// touches reports whether any of the parts could show the lower material, at the darkest noise.
func (p *planeBaker) touches(parts []int) bool {
	return slices.ContainsFunc(parts, func(part int) bool {
		return slices.ContainsFunc(p.model.Parts[part].Vertices, func(v assets.Vertex) bool { return p.Mask(v.Position, 0) < 1 })
	})
}

// whollyBelow reports whether the parts show nothing but the lower material, at the lightest noise.
func (p *planeBaker) whollyBelow(parts []int) bool {
	return !slices.ContainsFunc(parts, func(part int) bool {
		return slices.ContainsFunc(p.model.Parts[part].Vertices, func(v assets.Vertex) bool { return p.Mask(v.Position, 1) > 0 })
	})
}

// below is how much of the lower material shows at a point.
func (p *planeBaker) below(t *texel) materials.RGB {
	position := p.model.PositionAt(t.Point)
	if mask := p.Mask(position, 0); mask == p.Mask(position, 1) {
		return materials.RGB{1 - mask}
	}
	at := position.Mul(p.doc.MaterialOn(int(t.Part)).WearScale / p.size)
	return materials.RGB{1 - p.Mask(position, materials.Triplanar(p.noise, p.component, at, assets.Unit(p.model.NormalAt(t.Point))))}
}

// fixInto adds the plane's layer to one sheet of the result, if it changes that sheet.
func (p *planeBaker) fixInto(ctx context.Context, result *stack.Document, id stack.SheetID, progress stack.Progress) error {
	sheet := result.Sheet(id)
	parts := result.PartsOf(id)
	lower := p.lower
	layer := layers.New(lower.Name+" below the plane", layers.Channels{})
	layer.Solo = layers.Soloed(sheet.Layers)
	layout := raster.New(result.Model, parts, int(id.Set), sheet.Width, sheet.Height)
	var err error
	switch wet := p.doc.Stage.Plane.Wet; {
	case wet && id.Set == materials.MaterialUV:
		layer.Name = "Wet below the plane"
		layer.Channels, err = wetChannels(ctx, result, id)
	case wet: // water changes nothing of an object's
	case id.Set == materials.MaterialUV:
		layer.Channels = neutralUnder(sheet.Layers, lower.Layers)
		layer.Sublayers, err = resampleLayers(ctx, p.model, parts, lower, layout, progress.Between(0, 0.8))
		if p.whollyBelow(parts) {
			result.Materials[id.Index].Constants = lower.Constants
		}
	default:
		layer.Channels, err = p.objectChannels(ctx, result, id, layout)
	}
	if err != nil || len(layer.Channels) == 0 {
		return err
	}
	mask := newField(layout.Grid, 1, textures.Everywhere)
	err = eachTexel(ctx, layout, progress.Between(0.8, 1), func(t *texel) { mask.blend(t.x, t.y, p.below(t), 1) })
	layer.Masks = []layers.Mask{layers.NewMask("Plane", layers.Source{Picture: &layers.Picture{Name: "Blend plane", Image: mask.image()}})}
	sheet.Layers = append(sheet.Layers, layer)
	return err
}

// objectChannels ends an object's team colour and emission below the plane, and gives it the lower material's glow.
func (p *planeBaker) objectChannels(
	ctx context.Context, doc *stack.Document, id stack.SheetID, on *raster.Layout,
) (layers.Channels, error) {
	shown, err := composite.OfSheet(ctx, doc, id)
	if err != nil {
		return nil, err
	}
	channels := layers.Channels{}
	if shown.Uses(materials.Faction) {
		channels[materials.Faction] = layers.Flat(0)
	}
	if shown.Uses(materials.Emission) || p.doc.Stage.Plane.Glow.Picture != nil {
		brightest := doc.MaterialOn(doc.PartsOf(id)[0]).EmissionMax
		channels[materials.Emission], err = p.glowBelow(ctx, on, max(brightest, 1e-3))
	}
	return channels, err
}

// neutralUnder covers every channel that either material uses, so that none of the upper one shows through.
func neutralUnder(upper, lower []layers.Layer) layers.Channels {
	channels := layers.Channels{}
	for _, l := range slices.Concat(upper, lower) {
		for c := range l.Channels {
			channels[c] = layers.FlatColor(c.Info().Neutral)
		}
	}
	return channels
}
