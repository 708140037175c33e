package export

import (
	"context"
	"slices"
	"sync"

	"patina/materials"
	"patina/stack"
	"patina/stack/manifest"
	"patina/textures"
	"patina/textures/mips"
)

// Plan says what ships for one composite under one set of options. An export
// and a preview of it both ask a plan, so they cannot differ. Making one is
// quick, and any goroutine may use it.
type Plan struct {
	*stack.Composite
	Options
	target Target
	// reliefs has an entry for each material.
	reliefs []relief

	// The last padding is kept, since a sheet's textures are asked for together.
	padMu   sync.Mutex
	padKey  padKey
	padding textures.Padding
}

// NewPlan takes options that pass Check.
func NewPlan(c *stack.Composite, o Options) *Plan {
	p := &Plan{Composite: c, Options: o}
	p.target, _ = TargetNamed(o.Target)
	for material := range c.Materials {
		p.reliefs = append(p.reliefs, p.planRelief(material))
	}
	return p
}

// Textures lists those of a sheet's textures that ship.
func (p *Plan) Textures(id stack.SheetID) []materials.Texture {
	var list []materials.Texture
	for t := range materials.TextureCount {
		switch {
		case t.UVSet() != id.Set:
		case t.Helper() && p.Of(id).IsNeutral(t):
		case t == materials.ReliefMap && p.reliefs[id.Index].fate != written:
		default:
			list = append(list, t)
		}
	}
	return list
}

// Size is the size that a texture ships at. It is the sheet's, or that of a larger
// relief which goes into it, unless the options choose one.
func (p *Plan) Size(id stack.SheetID, t materials.Texture) textures.Grid {
	size := p.Document.Sheet(id).Grid()
	for _, material := range p.foldedInto(id, t) {
		from := p.Materials[material][materials.ReliefMap]
		size = textures.Grid{Width: max(size.Width, from.Width), Height: max(size.Height, from.Height)}
	}
	return p.fit(id.Set, size)
}

// Texels returns a texture as it goes to the encoder: at its size, with relief
// folded in, padded, and with normals as the options ask. The caller owns it.
func (p *Plan) Texels(ctx context.Context, id stack.SheetID, t materials.Texture) (*textures.Bytes, error) {
	if t == materials.FormsMap && p.Normals == manifest.BestFit {
		return p.bestFitForms(ctx, id)
	}
	b, size := p.Of(id)[t].Join(), p.Size(id, t)
	folds := p.foldedInto(id, t) != nil
	// Padding comes before resizing, or the gaps would bleed into the islands.
	if b.Width*b.Height > 1 && (!folds || b.Grid() != size) {
		p.pad(id, b)
	}
	b = mips.Resize(b, size.Width, size.Height, t.MipRules(), p.wrap(id))
	if folds {
		fold(ctx, p, id, t, b)
		p.pad(id, b)
	}
	if t == materials.FormsMap && p.Normals.DropsHeight() {
		makeUnit(b)
	}
	if p.GreenDown && (t == materials.FormsMap || t == materials.ReliefMap) {
		textures.FlipGreen(b)
	}
	return b, ctx.Err()
}

// usedSheets lists the sheets that a part uses.
func (p *Plan) usedSheets() []stack.SheetID {
	return slices.DeleteFunc(p.Document.Sheets(), func(id stack.SheetID) bool { return p.Document.PartsOf(id) == nil })
}

// usedObjects lists the objects that have a part, and so UVs to bake into.
func (p *Plan) usedObjects() (list []int) {
	for object := range p.Document.Objects {
		if p.Document.PartsOf(stack.ObjectID(object)) != nil {
			list = append(list, object)
		}
	}
	return list
}

// wrap gives the axes along which a sheet's textures repeat.
func (p *Plan) wrap(id stack.SheetID) [2]bool {
	if id.Set == materials.ObjectUV {
		return [2]bool{}
	}
	return p.Document.Materials[id.Index].Wrap()
}
