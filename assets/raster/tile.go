package raster

import (
	"image"
	"sync"

	"patina/assets"
	"patina/textures"
)

const (
	tileTexels = textures.TileSide * textures.TileSide
	// inside and empty are the two ends of a tile's distances.
	inside = -1
	empty  = float32(reach * reach)
)

// tile is the scratch space in which one tile, or part of one, is drawn.
type tile struct {
	image.Rectangle
	points [tileTexels]assets.Point
	// distances are squared, from each texel's centre to its point.
	distances [tileTexels]float32
	// open counts the texels whose centres no triangle holds.
	open int
}

var tiles = sync.Pool{New: func() any { return new(tile) }}

// rowOffset plus a texel's X is its index.
func (t *tile) rowOffset(y int) int { return (y-t.Min.Y)*t.Dx() - t.Min.X }

func (t *tile) draw(l *Layout, r image.Rectangle) {
	t.Rectangle = r
	t.open = r.Dx() * r.Dy()
	for i := range t.open {
		t.distances[i] = empty
	}
	for _, pass := range [...]func(*tile, placement, triangle){(*tile).fill, (*tile).outline} {
		for _, p := range l.bands[r.Min.Y/textures.TileSide] {
			if t.open == 0 {
				return
			}
			if int(p.left) < r.Max.X && int(p.right) > r.Min.X {
				pass(t, p, l.inTexels(p))
			}
		}
	}
}

// fill takes the open texels whose centres the triangle holds.
func (t *tile) fill(p placement, corners triangle) {
	area := corners.doubleArea()
	if area == 0 {
		return
	}
	overArea := 1 / area
	low, high := corners.bounds()
	top, bottom := texelRange(low.y, high.y, 0, t.Min.Y, t.Max.Y)
	for y := top; y < bottom; y++ {
		centre := float64(y) + 0.5
		from, to := corners.span(centre, centre)
		left, right := texelRange(from, to, 0, t.Min.X, t.Max.X)
		row := t.rowOffset(y)
		for x := left; x < right; x++ {
			i := row + x
			if t.distances[i] != inside {
				b, c := corners.weights(vec{float64(x) + 0.5, centre}, overArea)
				t.points[i] = assets.Point{Part: p.part, Triangle: p.triangle, B: float32(b), C: float32(c)}
				t.distances[i] = inside
				t.open--
			}
		}
	}
}

// outline takes the open texels to which the triangle comes nearest so far.
func (t *tile) outline(p placement, corners triangle) {
	low, high := corners.bounds()
	top, bottom := texelRange(low.y, high.y, reach, t.Min.Y, t.Max.Y)
	left, right := texelRange(low.x, high.x, reach, t.Min.X, t.Max.X)
	wide := right-left > 4
	for y := top; y < bottom; y++ {
		centre := float64(y) + 0.5
		if wide {
			from, to := corners.span(centre-reach, centre+reach)
			left, right = texelRange(from, to, reach, t.Min.X, t.Max.X)
		}
		row := t.rowOffset(y)
		for x := left; x < right; x++ {
			i := row + x
			if t.distances[i] == inside {
				continue
			}
			if b, c, d := corners.nearestEdge(vec{float64(x) + 0.5, centre}); float32(d) < t.distances[i] {
				t.points[i] = assets.Point{Part: p.part, Triangle: p.triangle, B: float32(b), C: float32(c)}
				t.distances[i] = float32(d)
			}
		}
	}
}

func (t *tile) visit(visit func(x, y int, p assets.Point)) {
	for y := t.Min.Y; y < t.Max.Y; y++ {
		row := t.rowOffset(y)
		for x := t.Min.X; x < t.Max.X; x++ {
			if t.distances[row+x] != empty {
				visit(x, y, t.points[row+x])
			}
		}
	}
}
