package export

import (
	"slices"

	"patina/assets"
	"patina/assets/raster"
	"patina/materials"
	"patina/stack"
	"patina/textures"
	"patina/textures/mips"
)

// Uses reports whether a sheet's channel is anywhere but neutral.
func (p *Plan) Uses(id stack.SheetID, c materials.Channel) bool { return p.Of(id).Uses(c) }

// Padded is one of a material's textures at the size that it was composited. The caller owns it.
func (p *Plan) Padded(material int, t materials.Texture) *textures.Bytes {
	b := p.Materials[material][t].Join()
	if !b.Grid().IsFlat() {
		p.pad(stack.MaterialID(material), b)
	}
	return b
}

// Resized is Padded at another size.
func (p *Plan) Resized(material int, t materials.Texture, size textures.Grid) *textures.Bytes {
	return mips.Resize(p.Padded(material, t), size.Width, size.Height, t.MipRules(), p.Wrap(stack.MaterialID(material)))
}

// Reader looks up one of a material's textures for the texels of an object.
func (p *Plan) Reader(material int, t materials.Texture, into *raster.Layout) *raster.Reader {
	return &raster.Reader{
		Chain: mips.Chain(p.Padded(material, t), t.MipRules()),
		Model: p.Document.Model,
		Set:   int(materials.MaterialUV),
		Place: p.Document.Materials[material].TilingOf(t).Matrix(),
		Wrap:  p.Wrap(stack.MaterialID(material)),
		Into:  into,
	}
}

// Wrap gives the axes along which a sheet's textures repeat.
func (p *Plan) Wrap(id stack.SheetID) [2]bool {
	if id.Set == materials.ObjectUV {
		return [2]bool{}
	}
	return p.Document.Materials[id.Index].Wrap()
}

// UsedSheets lists the sheets that a part uses.
func (p *Plan) UsedSheets() []stack.SheetID {
	return slices.DeleteFunc(p.Document.Sheets(), func(id stack.SheetID) bool { return p.Document.PartsOf(id) == nil })
}

// UsedObjects lists the objects that have a part, and so UVs to bake into.
func (p *Plan) UsedObjects() (list []int) {
	for object := range p.Document.Objects {
		if p.Document.PartsOf(stack.ObjectID(object)) != nil {
			list = append(list, object)
		}
	}
	return list
}

// Bindings lists the pairs of a material and an object that parts use.
func (p *Plan) Bindings() (list []stack.Binding) {
	for part, binding := range p.Document.Parts {
		if !p.Document.RoleOf(part).Hull && !slices.Contains(list, binding) {
			list = append(list, binding)
		}
	}
	return list
}

// PartsUsing lists the parts that have both a material and an object, at the finest level of detail that does.
func (p *Plan) PartsUsing(b stack.Binding) []int {
	return p.Document.FinestParts(func(own stack.Binding) bool { return own == b })
}

// EditedModel returns a copy of the model, each of whose parts' vertices have been through edit.
func (p *Plan) EditedModel(edit func(stack.Binding, []assets.Vertex)) *assets.Model {
	model := new(*p.Document.Model)
	model.Parts = slices.Clone(model.Parts)
	for i := range model.Parts {
		part := &model.Parts[i]
		part.Vertices = slices.Clone(part.Vertices)
		edit(p.Document.Parts[i], part.Vertices)
	}
	return model
}
