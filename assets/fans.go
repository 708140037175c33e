package assets

import (
	"math"
	"slices"

	"patina/textures"
)

// around returns the corners after and before one in its triangle.
func around(corner int) (next, previous int) {
	first := corner - corner%3
	return first + (corner+1)%3, first + (corner+2)%3
}

// cornersByPoint lists the corners at point i in corners[starts[i]:starts[i+1]].
// Each is in the low half of its entry, under the point that its edge leads to.
func (p *Part) cornersByPoint(points []uint32) (corners []uint64, starts []uint32) {
	starts = make([]uint32, len(points)+2)
	for _, vertex := range p.Indices {
		starts[points[vertex]+2]++
	}
	for i := 2; i < len(starts); i++ {
		starts[i] += starts[i-1]
	}
	corners = make([]uint64, len(p.Indices))
	for corner, vertex := range p.Indices {
		next, _ := around(corner)
		cursor := &starts[points[vertex]+1]
		corners[*cursor] = uint64(points[p.Indices[next]])<<32 | uint64(corner)
		*cursor++
	}
	return corners, starts
}

// meanOfFans gives each corner the direction of the sum of share over its fan:
// the corners at the same point whose triangles it reaches across edges that are joined.
func (p *Part) meanOfFans(points []uint32, joined func(a, b int) bool, share func(corner int) vector) []vector {
	corners, starts := p.cornersByPoint(points)
	means := make([]vector, len(p.Indices))
	InChunks(len(points), func(first, end int) {
		var fans DisjointSets
		var sums []vector
		for point := first; point < end; point++ {
			here := corners[starts[point]:starts[point+1]]
			p.joinFans(&fans, here, points, joined)
			sums = append(sums[:0], make([]vector, len(here))...)
			for i, entry := range here {
				fans[i] = fans.Root(i)
				sums[fans[i]] = sums[fans[i]].plus(share(int(uint32(entry))))
			}
			for i := range here {
				if fans[i] == i {
					sums[i] = sums[i].unit()
				}
			}
			for i, entry := range here {
				means[uint32(entry)] = sums[fans[i]]
			}
		}
	})
	return means
}

// joinFans joins each corner of a point to the one that leaves along the edge by which it arrives.
func (p *Part) joinFans(fans *DisjointSets, here []uint64, points []uint32, joined func(a, b int) bool) {
	// Most points have a few corners, which are quicker to look through than to sort.
	many := len(here) > 16
	if many {
		slices.Sort(here)
	}
	fans.Reset(len(here))
	for i, entry := range here {
		corner, j := int(uint32(entry)), 0
		_, previous := around(corner)
		from := uint64(points[p.Indices[previous]])
		if many {
			j, _ = slices.BinarySearch(here, from<<32)
		}
		for !many && j < len(here) && here[j]>>32 != from {
			j++
		}
		if j < len(here) && here[j]>>32 == from && joined(corner/3, int(uint32(here[j]))/3) {
			(*fans)[fans.Root(i)] = fans.Root(j)
		}
	}
}

// cornerAngle is the angle of a corner, seen along a unit normal.
func (p *Part) cornerAngle(corner int, normal vector) float32 {
	next, previous := around(corner)
	at := vectorOf(&p.Vertices[p.Indices[corner]].Position)
	a := vectorOf(&p.Vertices[p.Indices[next]].Position).minus(at).flat(normal)
	b := vectorOf(&p.Vertices[p.Indices[previous]].Position).minus(at).flat(normal)
	lengths := math.Sqrt(float64(a.dot(a)) * float64(b.dot(b)))
	if !(lengths > 0) {
		return 0
	}
	return acos(a.dot(b) / float32(lengths))
}

// acos is within 7e-5 (Abramowitz and Stegun 4.4.45), which is plenty for a weight.
func acos(cos float32) float32 {
	x := textures.Abs(cos)
	if !(x < 1) {
		x = 1
	}
	angle := textures.Sqrt(1-x) * (1.5707288 + x*(-0.2121144+x*(0.0742610-0.0187293*x)))
	if cos < 0 {
		return math.Pi - angle
	}
	return angle
}
