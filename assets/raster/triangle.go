package raster

import (
	"math"

	"patina/assets"
)

const (
	// reach is how far from a texel's centre its corners lie.
	reach = math.Sqrt2 / 2
	// slack forgives UVs that pass the edge of the texture only by rounding.
	slack = 1e-4
)

type vec struct{ x, y float64 }

func (a vec) minus(b vec) vec     { return vec{a.x - b.x, a.y - b.y} }
func (a vec) dot(b vec) float64   { return a.x*b.x + a.y*b.y }
func (a vec) cross(b vec) float64 { return a.x*b.y - a.y*b.x }
func (a vec) finite() bool        { return a.dot(a) <= math.MaxFloat64 }

type triangle [3]vec

func triangleOf(part *assets.Part, t, set int) (out triangle) {
	for i, index := range part.Indices[3*t : 3*t+3] {
		uv := &part.Vertices[index].UV[set]
		out[i] = vec{float64(uv[0]), float64(uv[1])}
	}
	return out
}

func (t triangle) bounds() (low, high vec) {
	return vec{min(t[0].x, t[1].x, t[2].x), min(t[0].y, t[1].y, t[2].y)},
		vec{max(t[0].x, t[1].x, t[2].x), max(t[0].y, t[1].y, t[2].y)}
}

func (t *triangle) doubleArea() float64 { return t[1].minus(t[0]).cross(t[2].minus(t[0])) }

// weights returns the barycentrics of the second and third corners at p.
func (t *triangle) weights(p vec, overDoubleArea float64) (b, c float64) {
	p = p.minus(t[0])
	return p.cross(t[2].minus(t[0])) * overDoubleArea, t[1].minus(t[0]).cross(p) * overDoubleArea
}

// span returns the least and greatest X of the triangle between two heights.
func (t *triangle) span(top, bottom float64) (left, right float64) {
	left, right = math.Inf(1), math.Inf(-1)
	for i := range 3 {
		from, to := t[i], t[(i+1)%3]
		if from.y > to.y {
			from, to = to, from
		}
		if to.y < top || from.y > bottom {
			continue
		}
		enter, leave := from.x, to.x
		if to.y > from.y {
			slope := (to.x - from.x) / (to.y - from.y)
			enter = from.x + slope*(max(top, from.y)-from.y)
			leave = from.x + slope*(min(bottom, to.y)-from.y)
		}
		left = min(left, enter, leave)
		right = max(right, enter, leave)
	}
	return left, right
}

// nearestEdge returns the point of the outline that is nearest to p.
func (t *triangle) nearestEdge(p vec) (b, c, distanceSquared float64) {
	distanceSquared = math.Inf(1)
	for i := range 3 {
		next := (i + 1) % 3
		edge := t[next].minus(t[i])
		offset := p.minus(t[i])
		along := min(max(offset.dot(edge)/(edge.dot(edge)+1e-30), 0), 1)
		gap := offset.minus(vec{edge.x * along, edge.y * along})
		if d := gap.dot(gap); d < distanceSquared {
			var weights [3]float64
			weights[i] = 1 - along
			weights[next] = along
			b, c = weights[1], weights[2]
			distanceSquared = d
		}
	}
	return b, c, distanceSquared
}

// texelRange returns the texels from first up to end whose centres lie within margin of low..high.
func texelRange(low, high, margin float64, first, end int) (from, to int) {
	clamp := func(v float64) int { return int(min(max(v, float64(first)), float64(end))) }
	return clamp(math.Ceil(low - margin - 0.5)), clamp(math.Floor(high+margin-0.5) + 1)
}
