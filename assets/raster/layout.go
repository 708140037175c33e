// Package raster finds what lies on each texel of a model's UVs.
package raster

import (
	"image"
	"math"

	"patina/assets"
	"patina/textures"
)

// Layout is some parts of a model, laid on a texture by one UV set. It never
// changes, so any goroutine may use it.
//
// A texel shows the first triangle that holds its centre. Failing that it shows
// the nearest point of any triangle that touches it, so that borders and
// slivers have texels too. UVs wrap, as a repeating texture does.
type Layout struct {
	textures.Grid
	model *assets.Model
	set   int
	// bands lists the triangles in each row of tiles.
	bands [][]placement
}

// placement is a triangle moved by whole repeats of the texture.
type placement struct {
	part, triangle int32
	shift          [2]float32
	left, right    int16
}

// New lays out the parts, which index the model's. Set indexes a vertex's UVs.
func New(model *assets.Model, parts []int, set, width, height int) *Layout {
	l := &Layout{Grid: textures.Grid{Width: width, Height: height}, model: model, set: set}
	l.bands = make([][]placement, l.Count()/l.Columns())
	for _, part := range parts {
		for t := range len(model.Parts[part].Indices) / 3 {
			l.place(part, t)
		}
	}
	return l
}

// AllParts lists every part of a model.
func AllParts(model *assets.Model) []int {
	parts := make([]int, len(model.Parts))
	for i := range parts {
		parts[i] = i
	}
	return parts
}

func (l *Layout) place(part, t int) {
	low, high := triangleOf(&l.model.Parts[part], t, l.set).bounds()
	if !high.minus(low).finite() {
		return
	}
	firstU, countU := repeats(low.x, high.x)
	firstV, countV := repeats(low.y, high.y)
	for i := range countU * countV {
		u, v := firstU+float64(i%countU), firstV+float64(i/countU)
		left, right := texelRange((low.x-u)*float64(l.Width), (high.x-u)*float64(l.Width), reach, 0, l.Width)
		top, bottom := texelRange((low.y-v)*float64(l.Height), (high.y-v)*float64(l.Height), reach, 0, l.Height)
		placed := placement{int32(part), int32(t), [2]float32{float32(u), float32(v)}, int16(left), int16(right)}
		for band := top / textures.TileSide; band*textures.TileSide < bottom; band++ {
			l.bands[band] = append(l.bands[band], placed)
		}
	}
}

// repeats returns the copies of the texture that a range of U or V crosses.
// A few from the middle of a long range cover all that it would.
func repeats(low, high float64) (first float64, count int) {
	const most = 4
	first = math.Floor(low + slack)
	crossed := max(math.Floor(high-slack)-first+1, 1)
	if crossed > most {
		return first + math.Floor((crossed-most)/2), most
	}
	if high <= 1 && low >= 0 {
		first = 0
	}
	return first, int(crossed)
}

// Each visits every covered texel, on all cores. One goroutine takes a whole
// tile of the layout's grid.
func (l *Layout) Each(visit func(x, y int, p assets.Point)) {
	textures.Parallel(l.Count(), func(i int) { l.Within(l.Bounds(i), visit) })
}

// Within visits the covered texels of a rectangle, on the calling goroutine.
func (l *Layout) Within(r image.Rectangle, visit func(x, y int, p assets.Point)) {
	const side = textures.TileSide
	r = r.Intersect(image.Rect(0, 0, l.Width, l.Height))
	tile := tiles.Get().(*tile)
	defer tiles.Put(tile)
	for top := r.Min.Y / side * side; top < r.Max.Y; top += side {
		for left := r.Min.X / side * side; left < r.Max.X; left += side {
			tile.draw(l, image.Rect(left, top, left+side, top+side).Intersect(r))
			tile.visit(visit)
		}
	}
}

// Coverage reports, row by row, which texels show the surface.
func (l *Layout) Coverage() []bool {
	covered := make([]bool, l.Width*l.Height)
	l.Each(func(x, y int, _ assets.Point) { covered[y*l.Width+x] = true })
	return covered
}

// inTexels returns a placed triangle's corners in texels.
func (l *Layout) inTexels(p placement) triangle {
	// Snapped UVs put edges through the centres of texels, where rounding would
	// pick the side. This settles it, and the way that Blender's baker does.
	const right, down = -0.001, 0.002
	t := triangleOf(&l.model.Parts[p.part], int(p.triangle), l.set)
	for i, corner := range t {
		t[i] = vec{
			x: (corner.x-float64(p.shift[0]))*float64(l.Width) + right,
			y: (corner.y-float64(p.shift[1]))*float64(l.Height) + down,
		}
	}
	return t
}

// Nudge moves a point by a fraction of a texel. It turns back at the edges of its triangle.
func (l *Layout) Nudge(p assets.Point, right, down float32) assets.Point {
	corners := l.inTexels(placement{part: p.Part, triangle: p.Triangle})
	area := corners.doubleArea()
	if area == 0 {
		return p
	}
	b, c := corners.weights(vec{corners[0].x + float64(right), corners[0].y + float64(down)}, 1/area)
	b, c = b+float64(p.B), c+float64(p.C)
	a, b, c := math.Abs(1-b-c), math.Abs(b), math.Abs(c)
	p.B, p.C = float32(b/(a+b+c)), float32(c/(a+b+c))
	return p
}
