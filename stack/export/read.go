package export

import (
	"patina/assets/raster"
	"patina/materials"
	"patina/stack"
	"patina/textures"
	"patina/textures/mips"
)

// uses reports whether a sheet's channel is anywhere but neutral.
func (p *Plan) uses(id stack.SheetID, c materials.Channel) bool { return p.Of(id).Uses(c) }

// padded is one of a material's textures at the size that it was composited.
func (p *Plan) padded(material int, t materials.Texture) *textures.Bytes {
	b := p.Materials[material][t].Join()
	if b.Width*b.Height > 1 {
		p.pad(stack.MaterialID(material), b)
	}
	return b
}

// reader looks up one of a material's textures for the texels of an object.
func (p *Plan) reader(material int, t materials.Texture, into *raster.Layout) *raster.Reader {
	tiling := p.Document.Materials[material].TilingOf(t)
	return &raster.Reader{
		Chain: mips.Chain(p.padded(material, t), t.MipRules()),
		Model: p.Document.Model, Set: int(materials.MaterialUV), Place: tiling.Matrix(), Wrap: p.wrap(stack.MaterialID(material)), Into: into,
	}
}
