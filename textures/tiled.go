package textures

import (
	"image"
	"slices"
)

// TileSide is the width and height of a tile in texels.
const TileSide = 64

// Grid cuts a size into tiles, numbered by rows from the top left.
type Grid struct{ Width, Height int }

// Resized has some texels on its longer side, and the same shape.
func (g Grid) Resized(side int) Grid {
	longer := max(g.Width, g.Height)
	return Grid{max(g.Width*side/longer, 1), max(g.Height*side/longer, 1)}
}

// Columns is the number of tiles in a row.
func (g Grid) Columns() int { return (g.Width + TileSide - 1) / TileSide }

// Count is the number of tiles.
func (g Grid) Count() int { return g.Columns() * ((g.Height + TileSide - 1) / TileSide) }

// Bounds returns the texels of tile i. Tiles at the right and bottom may be short.
func (g Grid) Bounds(i int) image.Rectangle {
	x, y := i%g.Columns()*TileSide, i/g.Columns()*TileSide
	return image.Rect(x, y, min(x+TileSide, g.Width), min(y+TileSide, g.Height))
}

// Tile holds 8-bit RGBA rows that are TileSide texels apart, even in a short tile.
type Tile [4 * TileSide * TileSide]uint8

// Tiled is a texture that never changes once it is shared. An edit makes a
// new one with the untouched tiles in common, so comparing pointers tells
// another goroutine exactly what to upload or compress again.
type Tiled struct {
	Grid
	Tiles []*Tile
}

// Cut copies b into tiles.
func Cut(b *Bytes) *Tiled {
	grid := Grid{b.Width, b.Height}
	t := &Tiled{grid, make([]*Tile, grid.Count())}
	Parallel(len(t.Tiles), func(i int) {
		r, tile := grid.Bounds(i), new(Tile)
		for y := r.Min.Y; y < r.Max.Y; y++ {
			copy(tile[4*TileSide*(y-r.Min.Y):], b.Row(y)[4*r.Min.X:4*r.Max.X])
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
			copy(b.Row(y)[4*r.Min.X:4*r.Max.X], t.Tiles[i][4*TileSide*(y-r.Min.Y):])
		}
	})
	return b
}

// At returns one texel.
func (t *Tiled) At(x, y int) [4]uint8 {
	tile := t.Tiles[y/TileSide*t.Columns()+x/TileSide]
	return [4]uint8(tile[4*(y%TileSide*TileSide+x%TileSide):])
}

// Fork returns a texture with the same tiles, whose list the caller may change.
func (t *Tiled) Fork() *Tiled { return &Tiled{t.Grid, slices.Clone(t.Tiles)} }
