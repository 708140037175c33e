package unwrap

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
)

// chart is triangles that lie flat together, by a linear map of their
// positions or of their old UVs. Its flat coordinates are in model units.
type chart struct {
	mesh      *mesh
	triangles []int32
	area      float32
	projection
	// outline is the edges around it, which lie between zero and size.
	outline [][2]mgl32.Vec2
	size    mgl32.Vec2
	place   place
}

type projection struct {
	// set is the UV set that it reads, or byPosition.
	set    int
	origin mgl32.Vec3
	u, v   mgl32.Vec3
	shift  mgl32.Vec2
}

const byPosition = -1

func (p *projection) read(vertex *assets.Vertex) mgl32.Vec3 {
	if p.set == byPosition {
		return vertex.Position
	}
	return vertex.UV[p.set].Vec3(0)
}

func (p *projection) flatten(vertex *assets.Vertex) mgl32.Vec2 {
	at := p.read(vertex)
	x, y, z := at[0]-p.origin[0], at[1]-p.origin[1], at[2]-p.origin[2]
	return mgl32.Vec2{x*p.u[0] + y*p.u[1] + z*p.u[2] + p.shift[0], x*p.v[0] + y*p.v[1] + z*p.v[2] + p.shift[1]}
}

// newChart scales a projection to keep the triangles' area and winding, and
// turns it to fit the smallest rectangle.
func newChart(m *mesh, triangles []int32, p projection) *chart {
	c := &chart{mesh: m, triangles: triangles, area: m.areaOf(triangles), projection: p}
	c.origin = p.read(c.vertex(3 * int(triangles[0])))
	c.shift = mgl32.Vec2{}
	flatArea := 0.0
	for _, t := range triangles {
		flatArea += float64(c.flatArea(t))
	}
	if flatArea != 0 {
		scale := float32(math.Sqrt(float64(c.area) / math.Abs(flatArea)))
		c.u = c.u.Mul(scale)
		c.v = c.v.Mul(float32(math.Copysign(float64(scale), flatArea)))
	}
	c.trace()
	c.straighten()
	return c
}

func (c *chart) vertex(corner int) *assets.Vertex { return &c.mesh.Vertices[c.mesh.Indices[corner]] }
func (c *chart) flat(corner int) mgl32.Vec2       { return c.flatten(c.vertex(corner)) }

// flatArea is positive for a triangle that is not mirrored, V running down.
func (c *chart) flatArea(t int32) float32 {
	a := c.flat(3 * int(t))
	ab, ac := c.flat(3*int(t)+1).Sub(a), c.flat(3*int(t)+2).Sub(a)
	return (ab[1]*ac[0] - ab[0]*ac[1]) / 2
}

// isInner reports whether the chart goes on across the edge that starts at a corner. Its triangles have the mark own.
func (c *chart) isInner(corner int, own int32) bool {
	twin := int(c.mesh.twins[corner])
	if twin < 0 || int(c.mesh.twins[twin]) != corner || c.mesh.marks[twin/3] != own {
		return false
	}
	if twin/3 == corner/3 {
		return false // the triangle is a line
	}
	if c.set == byPosition {
		return true
	}
	sameUV := func(a, b int) bool { return c.vertex(a).UV[c.set] == c.vertex(b).UV[c.set] }
	return sameUV(corner, next(twin)) && sameUV(next(corner), twin)
}

// trace finds the outline.
func (c *chart) trace() {
	own := c.mesh.markAll(c.triangles)
	for _, t := range c.triangles {
		for corner := 3 * int(t); corner < 3*int(t)+3; corner++ {
			if !c.isInner(corner, own) {
				c.outline = append(c.outline, [2]mgl32.Vec2{c.flat(corner), c.flat(next(corner))})
			}
		}
	}
	if len(c.outline) == 0 {
		c.outline = make([][2]mgl32.Vec2, 1)
	}
}

// straighten turns the chart so that it fills its box well and is no taller than wide.
func (c *chart) straighten() {
	var along, low mgl32.Vec2
	least := mgl32.InfPos
	for _, direction := range c.directions() {
		from, size := c.box(direction)
		// A clear gain is needed to beat an earlier direction, and edges come first.
		if size[0]*size[1] < 0.99*least {
			along = direction
			low = from
			c.size = size
			least = size[0] * size[1]
		}
	}
	if c.size[1] > c.size[0] {
		along = mgl32.Vec2{-along[1], along[0]}
		low, c.size = c.box(along)
	}
	u, v := c.u, c.v
	c.u = u.Mul(along[0]).Add(v.Mul(along[1]))
	c.v = v.Mul(along[0]).Sub(u.Mul(along[1]))
	c.shift = low.Mul(-1)
	for i, edge := range c.outline {
		c.outline[i] = [2]mgl32.Vec2{turn(edge[0], along).Sub(low), turn(edge[1], along).Sub(low)}
	}
}

// directions are those worth trying as the chart's U axis.
func (c *chart) directions() (directions []mgl32.Vec2) {
	const most = 12
	var longest mgl32.Vec2
	for _, edge := range c.outline {
		along := edge[1].Sub(edge[0])
		if along.LenSqr() > longest.LenSqr() {
			longest = along
		}
		if len(c.outline) <= most && along.LenSqr() > 1e-30 {
			directions = append(directions, along.Normalize())
		}
	}
	if len(directions) > 0 {
		return directions
	}
	first := math.Atan2(float64(longest[1]), float64(longest[0]))
	for i := range most {
		sin, cos := math.Sincos(first + float64(i)*math.Pi/2/most)
		directions = append(directions, mgl32.Vec2{float32(cos), float32(sin)})
	}
	return directions
}

func (c *chart) box(along mgl32.Vec2) (low, size mgl32.Vec2) {
	low = turn(c.outline[0][0], along)
	high := low
	for _, edge := range c.outline {
		for _, end := range edge {
			p := turn(end, along)
			low = mgl32.Vec2{min(low[0], p[0]), min(low[1], p[1])}
			high = mgl32.Vec2{max(high[0], p[0]), max(high[1], p[1])}
		}
	}
	return low, high.Sub(low)
}

// turn gives p in the frame whose first axis is along.
func turn(p, along mgl32.Vec2) mgl32.Vec2 {
	return mgl32.Vec2{p[0]*along[0] + p[1]*along[1], p[1]*along[0] - p[0]*along[1]}
}

// placed returns a corner's new UV.
func (c *chart) placed(corner int) mgl32.Vec2 {
	p := quarterTurns(c.flat(corner), c.size, c.place.turns)
	return mgl32.Vec2{p[0]*c.place.scale[0] + c.place.offset[0], p[1]*c.place.scale[1] + c.place.offset[1]}
}

// turnedSize is a box's size after some quarter turns.
func turnedSize(size mgl32.Vec2, turns int) mgl32.Vec2 {
	if turns%2 == 1 {
		return mgl32.Vec2{size[1], size[0]}
	}
	return size
}

// quarterTurns turns a point with the box that holds it, which keeps a corner at zero.
func quarterTurns(p, size mgl32.Vec2, turns int) mgl32.Vec2 {
	switch turns {
	case 1:
		return mgl32.Vec2{size[1] - p[1], p[0]}
	case 2:
		return size.Sub(p)
	case 3:
		return mgl32.Vec2{p[1], size[0] - p[0]}
	}
	return p
}
