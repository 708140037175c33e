package export

import (
	"iter"

	"patina/assets/raster"
	"patina/materials"
	"patina/stack"
	"patina/textures"
	"patina/textures/mips"
)

// uses reports whether a channel is anywhere but neutral.
func (p *Plan) uses(id stack.SheetID, c materials.Channel) bool {
	info := c.Info()
	neutral := info.Texture.Neutral()
	for row := range rowsOf(p.Of(id)[info.Texture]) {
		for component := info.First; component < info.First+info.Stored; component++ {
			for i := component; i < len(row); i += 4 {
				if row[i] != neutral[component] {
					return true
				}
			}
		}
	}
	return false
}

// highest is the largest stored value in a channel of one number.
func (p *Plan) highest(id stack.SheetID, c materials.Channel) (most uint8) {
	for row := range rowsOf(p.Of(id)[c.Info().Texture]) {
		for i := c.Info().First; i < len(row); i += 4 {
			most = max(most, row[i])
		}
	}
	return most
}

// rowsOf yields the rows of each tile.
func rowsOf(t *textures.Tiled) iter.Seq[[]uint8] {
	return func(yield func([]uint8) bool) {
		for i, tile := range t.Tiles {
			size := t.Bounds(i).Size()
			for y := range size.Y {
				if !yield(tile[4*y*textures.TileSide:][:4*size.X]) {
					return
				}
			}
		}
	}
}

// padded is one of a material's textures at the size that it was composited.
func (p *Plan) padded(material int, t materials.Texture) *textures.Bytes {
	b := p.Materials[material][t].Join()
	if b.Width*b.Height > 1 {
		p.pad(materialID(material), b)
	}
	return b
}

// reader looks up one of a material's textures for the texels of an object.
func (p *Plan) reader(material int, t materials.Texture, into *raster.Layout) *raster.Reader {
	m := &p.Document.Materials[material]
	tiling := m.Tiling
	if t == materials.ReliefMap {
		tiling = m.ReliefTiling
	}
	return &raster.Reader{
		Chain: mips.Chain(p.padded(material, t), t.MipRules()),
		Model: p.Document.Model, Set: int(materials.MaterialUV), Place: tiling.Matrix(), Wrap: p.wrap(materialID(material)), Into: into,
	}
}
