package raster

import (
	"math"
	"math/bits"

	"patina/assets"
)

// Faults are the shares of a surface's area that have no texels of their own.
// No area is counted twice.
type Faults struct {
	// Outside lies beyond 0..1.
	Outside float32
	// Overlapping shares its texels with other places, or is squashed to a line or a point.
	Overlapping float32
}

// Share is all of the area at fault.
func (f Faults) Share() float32 { return f.Outside + f.Overlapping }

// Unique reports whether the UVs will do for baking and painting. It forgives
// the few folded slivers that most hand-made layouts have.
func (f Faults) Unique() bool { return f.Share() < 0.01 }

// probes is how many points stand for a surface.
const probes = 8192

// Check measures the faults of some parts in one UV set. It tests points spread
// evenly over the surface, so it does not depend on any texture's size.
func Check(model *assets.Model, parts []int, set int) Faults {
	outside, overlapping := FindFaults(model, parts, set)
	return Faults{float32(len(outside)) / probes, float32(len(overlapping)) / probes}
}

// FindFaults returns the points that Check counts.
func FindFaults(model *assets.Model, parts []int, set int) (outside, overlapping []assets.Point) {
	var grid probeGrid
	for _, p := range Scatter(model, parts, probes) {
		uv := model.UVAt(p, set)
		at := vec{float64(uv[0]), float64(uv[1])}
		inside := min(at.x, at.y) >= -slack && max(at.x, at.y) <= 1+slack
		switch {
		case !inside:
			outside = append(outside, p)
		case model.Parts[p.Part].UVArea(int(p.Triangle), set) == 0:
			overlapping = append(overlapping, p)
		default:
			grid.add(probe{at, p})
		}
	}
	for _, part := range parts {
		for t := range len(model.Parts[part].Indices) / 3 {
			overlapping = grid.moveCovered(overlapping, triangleOf(&model.Parts[part], t, set), int32(part), int32(t))
		}
	}
	return outside, overlapping
}

// Scatter spreads points over some parts, evenly by area and the same on every call.
func Scatter(model *assets.Model, parts []int, count int) []assets.Point {
	var areas []float32
	total := 0.0
	for _, part := range parts {
		for t := range len(model.Parts[part].Indices) / 3 {
			areas = append(areas, model.Parts[part].Face(t).Len())
			total += float64(areas[len(areas)-1])
		}
	}
	points := make([]assets.Point, 0, count)
	passed := 0.0
	for _, part := range parts {
		for t := range len(model.Parts[part].Indices) / 3 {
			passed += float64(areas[0])
			areas = areas[1:]
			for float64(len(points))+0.5 < passed/total*float64(count) {
				b, c := inTriangle(len(points))
				points = append(points, assets.Point{Part: int32(part), Triangle: int32(t), B: b, C: c})
			}
		}
	}
	return points
}

// inTriangle folds point i of the R2 sequence (Roberts 2018) into a triangle.
func inTriangle(i int) (b, c float32) {
	const plastic = 1.32471795724474602596
	_, u := math.Modf(float64(i+1) / plastic)
	_, v := math.Modf(float64(i+1) / (plastic * plastic))
	if u+v > 1 {
		u, v = 1-u, 1-v
	}
	return float32(u), float32(v)
}

type probe struct {
	at vec
	assets.Point
}

// probeGrid holds the probes that no other triangle has covered yet. Emptied
// cells cost nothing, which keeps a million stacked triangles quick.
type probeGrid struct {
	cells    [64][64][]probe
	occupied [64]uint64
}

func cellOf(v float64) int { return int(min(max(v*64, 0), 63)) & 63 }

func (g *probeGrid) add(p probe) {
	x, y := cellOf(p.at.x), cellOf(p.at.y)
	g.cells[y][x] = append(g.cells[y][x], p)
	g.occupied[y] |= 1 << x
}

// moveCovered moves the probes of other triangles that lie well inside this one to a list.
func (g *probeGrid) moveCovered(covered []assets.Point, corners triangle, part, t int32) []assets.Point {
	const margin = 1e-4
	overArea := 1 / corners.doubleArea()
	low, high := corners.bounds()
	columns := uint64(2)<<cellOf(high.x) - uint64(1)<<cellOf(low.x)
	for y := cellOf(low.y); y <= cellOf(high.y); y++ {
		for remaining := g.occupied[y] & columns; remaining != 0; remaining &= remaining - 1 {
			x := bits.TrailingZeros64(remaining)
			kept := g.cells[y][x][:0]
			for _, p := range g.cells[y][x] {
				b, c := corners.weights(p.at, overArea)
				wellInside := b > margin && c > margin && b+c < 1-margin
				if wellInside && (p.Part != part || p.Triangle != t) {
					covered = append(covered, p.Point)
				} else {
					kept = append(kept, p)
				}
			}
			g.cells[y][x] = kept
			if len(kept) == 0 {
				g.occupied[y] &^= 1 << x
			}
		}
	}
	return covered
}
