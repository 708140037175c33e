package textures

import (
	"image"
	"math"
	"slices"
)

// TileSide is the width and height of a tile in texels.
const TileSide = 64

// Grid cuts a size into tiles, numbered by rows from the top left.
type Grid struct{ Width, Height int }

// IsFlat reports whether the grid is 1×1, as a texture is that is the same everywhere.
func (g Grid) IsFlat() bool { return g.Width == 1 && g.Height == 1 }

// Resized has some texels on its longer side, and the same shape.
func (g Grid) Resized(side int) Grid {
	longer := max(g.Width, g.Height)
	return Grid{max(g.Width*side/longer, 1), max(g.Height*side/longer, 1)}
}

// Columns is the number of tiles in a row.
func (g Grid) Columns() int { return (g.Width + TileSide - 1) / TileSide }

// Count is the number of tiles.
func (g Grid) Count() int { return g.Columns() * ((g.Height + TileSide - 1) / TileSide) }

// TileAt is the number of the tile that holds a texel.
func (g Grid) TileAt(x, y int) int { return y/TileSide*g.Columns() + x/TileSide }

// Bounds returns the texels of tile i. Tiles at the right and bottom may be short.
func (g Grid) Bounds(i int) image.Rectangle {
	x, y := i%g.Columns()*TileSide, i/g.Columns()*TileSide
	return image.Rect(x, y, min(x+TileSide, g.Width), min(y+TileSide, g.Height))
}

// TexelAt finds the texel under some texture coordinates. An axis that does not wrap is clamped.
func (g Grid) TexelAt(uv [2]float32, wrap [2]bool) (x, y int) {
	along := func(axis, size int) int {
		at := uv[axis]
		if wrap[axis] {
			at -= float32(math.Floor(float64(at)))
		}
		return min(int(Saturate(at)*float32(size)), size-1)
	}
	return along(0, g.Width), along(1, g.Height)
}

// Tile holds 8-bit RGBA rows that are TileSide texels apart, even in a short tile.
type Tile [4 * TileSide * TileSide]uint8

// Row returns some texels from the left of the tile's row y.
func (t *Tile) Row(y, width int) []uint8 { return t[4*TileSide*y:][:4*width] }

// Tiled is a texture that never changes once it is shared. An edit makes a
// new one with the untouched tiles in common, so comparing pointers tells
// another goroutine exactly what to upload or compress again.
type Tiled struct {
	Grid
	Tiles []*Tile
}

// Cut copies b into tiles.
func Cut(b *Bytes) *Tiled {
	grid := b.Grid()
	t := &Tiled{grid, make([]*Tile, grid.Count())}
	Parallel(len(t.Tiles), func(i int) {
		r := grid.Bounds(i)
		tile := new(Tile)
		for y := r.Min.Y; y < r.Max.Y; y++ {
			copy(tile.Row(y-r.Min.Y, r.Dx()), b.Row(y)[4*r.Min.X:])
		}
		t.Tiles[i] = tile
	})
	return t
}

// Join copies the tiles into one buffer.
func (t *Tiled) Join() *Bytes {
	b := New[uint8](t.Width, t.Height)
	Parallel(len(t.Tiles), func(i int) {
		r := t.Bounds(i)
		for y := r.Min.Y; y < r.Max.Y; y++ {
			copy(b.Row(y)[4*r.Min.X:], t.Tiles[i].Row(y-r.Min.Y, r.Dx()))
		}
	})
	return b
}

// At returns one texel.
func (t *Tiled) At(x, y int) [4]uint8 { return [4]uint8(t.From(x, y)) }

// From returns a tile's components, from one texel on.
func (t *Tiled) From(x, y int) []uint8 {
	return t.Tiles[t.TileAt(x, y)][4*(uint(y)%TileSide*TileSide+uint(x)%TileSide):]
}

// Nearest returns the texel that TexelAt finds.
func (t *Tiled) Nearest(uv [2]float32, wrap [2]bool) [4]uint8 { return t.At(t.TexelAt(uv, wrap)) }

// Fork returns a texture with the same tiles, whose list the caller may change.
func (t *Tiled) Fork() *Tiled { return &Tiled{t.Grid, slices.Clone(t.Tiles)} }
