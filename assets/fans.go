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

// halfEdge is a corner and the point that its edge leads to. They share one
// number, so that sorting the numbers sorts by that point.
type halfEdge uint64

func newHalfEdge(corner int, to uint32) halfEdge { return halfEdge(to)<<32 | halfEdge(corner) }

func (e halfEdge) corner() int { return int(uint32(e)) }

func (e halfEdge) to() uint32 { return uint32(e >> 32) }

// findSorted returns the index of the first of some sorted edges that leads to a point, or −1.
func findSorted(edges []halfEdge, to uint32) int {
	i, _ := slices.BinarySearch(edges, newHalfEdge(0, to))
	if i == len(edges) || edges[i].to() != to {
		return -1
	}
	return i
}

// findUnsorted is findSorted for edges in any order.
func findUnsorted(edges []halfEdge, to uint32) int {
	for i, e := range edges {
		if e.to() == to {
			return i
		}
	}
	return -1
}

// cornersByPoint lists the corners at point i in corners[starts[i]:starts[i+1]].
func (p *Part) cornersByPoint(points []uint32) (corners []halfEdge, starts []uint32) {
	starts = make([]uint32, len(points)+2)
	for _, vertex := range p.Indices {
		starts[points[vertex]+2]++
	}
	for i := 2; i < len(starts); i++ {
		starts[i] += starts[i-1]
	}
	corners = make([]halfEdge, len(p.Indices))
	for corner, vertex := range p.Indices {
		next, _ := around(corner)
		cursor := &starts[points[vertex]+1]
		corners[*cursor] = newHalfEdge(corner, points[p.Indices[next]])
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
				sums[fans[i]] = sums[fans[i]].plus(share(entry.corner()))
			}
			for i := range here {
				if fans[i] == i {
					sums[i] = sums[i].unit()
				}
			}
			for i, entry := range here {
				means[entry.corner()] = sums[fans[i]]
			}
		}
	})
	return means
}

// joinFans joins each corner of a point to the one that leaves along the edge by which it arrives.
func (p *Part) joinFans(fans *DisjointSets, here []halfEdge, points []uint32, joined func(a, b int) bool) {
	// Most points have a few corners, which are quicker to look through than to sort.
	find := findUnsorted
	if len(here) > 16 {
		slices.Sort(here)
		find = findSorted
	}
	fans.Reset(len(here))
	for i, entry := range here {
		_, previous := around(entry.corner())
		j := find(here, points[p.Indices[previous]])
		if j >= 0 && joined(entry.corner()/3, here[j].corner()/3) {
			fans.Join(i, j)
		}
	}
}

// cornerAngle is the angle of a corner, seen along a unit normal.
func (p *Part) cornerAngle(corner int, normal vector) float32 {
	next, previous := around(corner)
	at := vectorOf(&p.Vertices[p.Indices[corner]].Position)
	a := vectorOf(&p.Vertices[p.Indices[next]].Position).minus(at).onPlane(normal)
	b := vectorOf(&p.Vertices[p.Indices[previous]].Position).minus(at).onPlane(normal)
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
