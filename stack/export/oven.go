package export

import (
	"context"
	"slices"

	"patina/assets/raster"
	"patina/materials"
	"patina/presets"
	"patina/stack"
	"patina/textures"
	"patina/textures/mips"
)

// oven holds all that one object shows, redrawn on its own UVs, from which maps are baked.
type oven struct {
	sheaf
	// plan flattens relief, at the size of the maps.
	plan   *Plan
	object int
	// used lists the materials on the object, in the order of the translators.
	used []int
	// emissionMax is what full emission in the maps stands for.
	emissionMax float32
}

// newOven readies an object to be baked in some conditions.
func (j *job) newOven(object int, progress stack.Progress, conditions ...presets.Condition) (o *oven, err error) {
	doc, size := j.Document, j.bakedSize(object)
	o = &oven{sheaf: newSheaf(size), object: object, used: j.materialsOn(object)}
	o.plan = j.Next(j.Composite, Options{Flatten: true, ObjectSide: max(size.Width, size.Height)})
	for _, t := range []materials.Texture{materials.FormsMap, materials.LightMap, materials.ZonesMap} {
		if o.Textures[t], err = o.objectTexture(j.ctx, t); err != nil {
			return nil, err
		}
	}
	progress.Report(0.5)
	o.padding = o.plan.paddingFor(padKey{stack.ObjectID(object), size})
	for _, material := range o.used {
		o.emissionMax = max(o.emissionMax, doc.Materials[material].EmissionMax)
	}
	for _, material := range o.used {
		o.translators = append(o.translators, j.newTranslator(material, o.emissionMax))
	}
	layout := raster.New(doc.Model, doc.PartsOf(stack.ObjectID(object)), int(materials.ObjectUV), size.Width, size.Height)
	o.redrawMaterials(j.ctx, layout, conditions)
	progress.Report(1)
	return o, j.ctx.Err()
}

func (o *oven) objectTexture(ctx context.Context, t materials.Texture) (*textures.Tiled, error) {
	id := stack.ObjectID(o.object)
	drawn := o.plan.Of(id)
	if o.plan.foldedInto(id, t) == nil && (drawn.IsNeutral(t) || t != materials.FormsMap && o.fits(drawn[t])) {
		return drawn[t], nil
	}
	b, err := o.plan.Texels(ctx, id, t)
	if err != nil {
		return nil, err
	}
	if b = mips.Resize(b, o.Width, o.Height, t.MipRules(), [2]bool{}); t == materials.FormsMap {
		makeUnit(b)
	}
	return textures.Cut(b), nil
}

// materialsOn lists the materials on an object.
func (p *Plan) materialsOn(object int) (list []int) {
	for _, b := range p.Document.Parts {
		if b.Object == object && !slices.Contains(list, b.Material) {
			list = append(list, b.Material)
		}
	}
	return list
}

// bakedSize is that of the largest sheet on the object, unless the options choose one.
func (p *Plan) bakedSize(object int) textures.Grid {
	doc := p.Document
	size := doc.Objects[object].Grid()
	for _, part := range doc.PartsOf(stack.ObjectID(object)) {
		m := &doc.Materials[doc.Parts[part].Material]
		size = textures.Grid{Width: max(size.Width, m.Width), Height: max(size.Height, m.Height)}
	}
	return p.fit(materials.ObjectUV, size)
}

func (p *Plan) partsUsing(b stack.Binding) (parts []int) {
	for part, binding := range p.Document.Parts {
		if binding == b {
			parts = append(parts, part)
		}
	}
	return parts
}
