package stack

import (
	"encoding/binary"
	"iter"

	"patina/materials"
	"patina/textures"
)

// Textures are one sheet's results, indexed by texture. Those of the other UV
// set are nil. A texture that is the same everywhere is 1×1.
type Textures [materials.TextureCount]*textures.Tiled

// Composite is a document with its layers turned into texels: what the
// viewport draws and what exporters write. It never changes.
type Composite struct {
	Document           *Document
	Materials, Objects []Textures
	// PlaneNoise holds the plane's own noise in red, or is nil for the wear noise.
	PlaneNoise *textures.Tiled
	// Coarse marks a quick result in which changed textures are smaller than their sheets.
	Coarse bool
	// LacksWeather marks a coarse result that has no weathering yet, and AwaitsSimulation one whose weather is not the finished one.
	LacksWeather, AwaitsSimulation bool
	// Stains holds the colour of the stain that reaches each material, once that is simulated.
	Stains []materials.RGB
}

// Of points to one sheet's textures.
func (c *Composite) Of(id SheetID) *Textures {
	if id.Set == materials.MaterialUV {
		return &c.Materials[id.Index]
	}
	return &c.Objects[id.Index]
}

// OfPart returns one of the textures that a part uses.
func (c *Composite) OfPart(part int, t materials.Texture) *textures.Tiled {
	return c.Of(c.Document.Parts[part].Sheet(t.UVSet()))[t]
}

// IsNeutral reports whether a sheet's texture changes nothing.
func (ts *Textures) IsNeutral(t materials.Texture) bool {
	return ts[t].IsFlat() && ts[t].At(0, 0) == t.Neutral()
}

// Uses reports whether a channel is anywhere but neutral.
func (ts *Textures) Uses(c materials.Channel) bool {
	info := c.Info()
	texel := info.Texture.Neutral()
	neutral := binary.LittleEndian.Uint32(texel[:])
	mask := uint32(1<<(8*info.Stored)-1) << (8 * info.First)
	for row := range rowsOf(ts[info.Texture]) {
		for ; len(row) >= 4; row = row[4:] {
			if (binary.LittleEndian.Uint32(row)^neutral)&mask != 0 {
				return true
			}
		}
	}
	return false
}

// Highest is the largest stored value in a channel of one number.
func (ts *Textures) Highest(c materials.Channel) (most uint8) {
	for row := range rowsOf(ts[c.Info().Texture]) {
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
				if !yield(tile.Row(y, size.X)) {
					return
				}
			}
		}
	}
}
