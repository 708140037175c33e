package fbx

import "github.com/go-gl/mathgl/mgl64"

// cage is the control mesh of a subdivision surface, in space or in UVs.
type cage struct {
	*geometry
	// edgeCreases and pointCreases count levels.
	edgeCreases  map[edge]float64
	pointCreases map[int32]float64
	border       borderRule
}

// borderRule says which points stay put on the edge of a mesh.
type borderRule int

const (
	smoothBorder borderRule = iota
	keepCorners
	keepBorder
)

// refined uses the cage up, and leaves in it the creases of the last level.
func (c *cage) refined(levels int) *geometry {
	for range levels {
		*c = *c.refine()
	}
	return c.geometry
}

// span is an edge with what Catmull-Clark sums over it.
type span struct {
	edge
	faces   int
	centres mgl64.Vec3
}

// ring is what Catmull-Clark sums around a point.
type ring struct {
	edges, faces, creased, borders int
	// around sums the neighbours and the centres of the faces, and along only the neighbours on creases.
	around, along mgl64.Vec3
	crease        float64
}

// refine is one step of Catmull and Clark (1978), with the creases of DeRose,
// Kass and Truong (1998). The new points are the old, then one for each face, then one for each edge.
func (c *cage) refine() *cage {
	fine := &cage{
		geometry: &geometry{starts: []int32{0}}, border: c.border,
		edgeCreases: map[edge]float64{}, pointCreases: map[int32]float64{},
	}
	centres := c.centres()
	spans, spanOf := c.spans(centres)
	rings := make([]ring, len(c.points))
	firstMiddle := int32(len(c.points) + len(centres))
	for face, centre := range centres {
		previous := c.starts[face+1] - 1
		for corner := c.starts[face]; corner < c.starts[face+1]; corner++ {
			point := c.corners[corner]
			rings[point].faces++
			rings[point].around = rings[point].around.Add(centre)
			fine.corners = append(fine.corners, point, firstMiddle+spanOf[corner], int32(len(c.points)+face), firstMiddle+spanOf[previous])
			fine.starts = append(fine.starts, int32(len(fine.corners)))
			previous = corner
		}
	}

	middles := make([]mgl64.Vec3, len(spans))
	for i, s := range spans {
		crease := c.edgeCreases[s.edge]
		for end, point := range s.edge {
			rings[point].add(c.points[s.edge[1-end]], crease, s.faces != 2)
			if crease > 1 {
				fine.edgeCreases[edgeBetween(point, firstMiddle+int32(i))] = crease - 1
			}
		}
		ends := c.points[s.edge[0]].Add(c.points[s.edge[1]])
		middles[i] = ends.Mul(0.5)
		if s.faces == 2 {
			middles[i] = mix(ends.Add(s.centres).Mul(0.25), middles[i], crease)
		}
	}
	for point, at := range c.points {
		crease := c.pointCreases[int32(point)]
		fine.points = append(fine.points, mix(rings[point].move(at, c.border), at, crease))
		if crease > 1 {
			fine.pointCreases[int32(point)] = crease - 1
		}
	}
	fine.points = append(append(fine.points, centres...), middles...)
	return fine
}

func (g *geometry) centres() []mgl64.Vec3 {
	centres := make([]mgl64.Vec3, g.faceCount())
	for corner, face := range g.facesOfCorners() {
		centres[face] = centres[face].Add(g.point(int32(corner)).Mul(1 / float64(g.starts[face+1]-g.starts[face])))
	}
	return centres
}

// spans lists the edges, and gives the one that starts at each corner.
func (g *geometry) spans(centres []mgl64.Vec3) (spans []span, spanOf []int32) {
	numbers := make(map[edge]int32, len(g.corners)/2)
	faces := g.facesOfCorners()
	for corner, next := range g.nextCorners() {
		e := edgeBetween(g.corners[corner], g.corners[next])
		number, seen := numbers[e]
		if !seen {
			number = int32(len(spans))
			numbers[e] = number
			spans = append(spans, span{edge: e})
		}
		spans[number].faces++
		spans[number].centres = spans[number].centres.Add(centres[faces[corner]])
		spanOf = append(spanOf, number)
	}
	return spans, spanOf
}

func (r *ring) add(neighbour mgl64.Vec3, crease float64, isBorder bool) {
	r.edges++
	r.around = r.around.Add(neighbour)
	if isBorder {
		r.borders++
		crease = 1
	}
	if crease > 0 {
		r.creased++
		r.crease += crease
		r.along = r.along.Add(neighbour)
	}
}

func (r *ring) move(point mgl64.Vec3, rule borderRule) mgl64.Vec3 {
	isKept := rule == keepBorder && r.borders > 0 || rule == keepCorners && r.faces == 1
	if isKept || r.edges == 0 || r.creased > 2 {
		return point
	}
	n := float64(r.edges)
	smooth := point.Mul((n - 2) / n).Add(r.around.Mul(1 / (n * n)))
	if r.creased < 2 {
		return smooth
	}
	return mix(smooth, point.Mul(0.75).Add(r.along.Mul(0.125)), r.crease/2)
}

// mix goes no further than b.
func mix(a, b mgl64.Vec3, share float64) mgl64.Vec3 { return a.Add(b.Sub(a).Mul(min(share, 1))) }
