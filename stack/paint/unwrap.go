// Package paint turns strokes on the model or on a texture into paint on a
// layer's canvases.
//
// A stroke works from the texels to the screen: each one asks whether it can be
// seen under the brush. So a stroke crosses UV seams as if they were not there,
// and its cost follows the texels near it.
package paint

import (
	"context"
	"image"

	"patina/assets"
	"patina/assets/raster"
	"patina/textures"
)

const (
	side = textures.TileSide
	area = side * side
	// margin is how many texels paint spreads past an island, for filtering and mips to read.
	margin = 8
)

// Unwrap is some parts of a model laid on a canvas's grid. It never changes.
type Unwrap struct {
	model  *assets.Model
	set    int
	layout *raster.Layout
	// boxes bound, in space, all that each tile and its margin show.
	boxes []assets.Box
}

// NewUnwrap lays parts out by one UV set, in which they must not overlap.
// It visits every texel, so keep the result for the next stroke.
func NewUnwrap(ctx context.Context, model *assets.Model, parts []int, set int, grid textures.Grid) (*Unwrap, error) {
	u := &Unwrap{model, set, raster.New(model, parts, set, grid.Width, grid.Height), make([]assets.Box, grid.Count())}
	textures.Parallel(len(u.boxes), func(tile int) {
		b := assets.EmptyBox
		if ctx.Err() == nil {
			u.layout.Within(u.around(tile), func(_, _ int, p assets.Point) { b.Add(model.PositionAt(p)) })
		}
		u.boxes[tile] = b
	})
	return u, ctx.Err()
}

// around is a tile with its margin.
func (u *Unwrap) around(tile int) image.Rectangle {
	return u.layout.Bounds(tile).Inset(-margin).Intersect(image.Rect(0, 0, u.layout.Width, u.layout.Height))
}

// pointsOn lists the points that a tile and its margin show, and says which of
// them each of the tile's texels takes after: its own, the nearest within the
// margin if it lies between islands, or else −1.
func (u *Unwrap) pointsOn(tile int) (points []assets.Point, follows *[area]int16) {
	const wide = side + 2*margin + 2 // with a rim, so that growing needs no edge tests
	const free, rim = -1, -2
	corner := u.layout.Bounds(tile).Min.Sub(image.Pt(margin+1, margin+1))
	var owner [wide * wide]int16
	for i := range owner {
		owner[i] = free
		if i < wide || i >= len(owner)-wide || i%wide == 0 || i%wide == wide-1 {
			owner[i] = rim
		}
	}
	points = make([]assets.Point, 0, len(owner))
	front := make([]int16, 0, len(owner))
	u.layout.Within(u.around(tile), func(x, y int, p assets.Point) {
		at := (y-corner.Y)*wide + x - corner.X
		owner[at] = int16(len(points))
		points, front = append(points, p), append(front, int16(at))
	})
	for range margin {
		ring := front
		front = front[len(front):]
		for _, at := range ring {
			for _, next := range [4]int16{at - 1, at + 1, at - wide, at + wide} {
				if owner[next] == free {
					owner[next] = owner[at]
					front = append(front, next)
				}
			}
		}
	}
	follows = new([area]int16)
	for y := range side {
		copy(follows[y*side:(y+1)*side], owner[(y+margin+1)*wide+margin+1:])
	}
	return points, follows
}
