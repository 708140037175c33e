package bake

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
)

// terrain is a model's triangles, joined at their edges so that a straight line can be walked over them.
// What is measured by walking does not depend on how a face is cut into triangles, and never sees through a thin wall.
type terrain struct {
	facets []facet
	// first is the index of each part's first facet.
	first  []int32
	pieces int
}

// facet is a triangle. Its edge k lies opposite its corner k.
type facet struct {
	part, triangle int32
	// piece numbers the connected surface that it belongs to.
	piece int32
	// normal is the triangle's own, on the side that its vertex normals face.
	normal mgl32.Vec3
	// inward is the direction from each edge into the triangle, and perHeight is one over the way to the corner.
	inward    [3]mgl32.Vec3
	perHeight [3]float32
	// across is three times the facet beyond each edge, plus that edge's number there. It is −1 at an open edge.
	across [3]int32
}

// terrainUnder returns a terrain that has some parts. It is the whole model's, unless they are left out of bakes.
func (w *world) terrainUnder(parts []int) (_ *terrain, whole bool) {
	baked := w.doc.BakedParts()
	if slices.ContainsFunc(parts, func(part int) bool { return !slices.Contains(baked, part) }) {
		return newTerrain(w.model, parts), false
	}
	return w.terrain(), true
}

func newTerrain(model *assets.Model, parts []int) *terrain {
	t := &terrain{first: make([]int32, len(model.Parts))}
	// One surface may be split into parts by material, so all are welded together.
	var whole assets.Part
	for _, i := range parts {
		t.first[i] = int32(len(whole.Indices) / 3)
		part := &model.Parts[i]
		offset := uint32(len(whole.Vertices))
		for triangle := range len(part.Indices) / 3 {
			a, b, c := part.Indices[3*triangle], part.Indices[3*triangle+1], part.Indices[3*triangle+2]
			if isSliver(part, triangle) {
				b, c = a, a // so that nothing is joined to it
			}
			whole.Indices = append(whole.Indices, offset+a, offset+b, offset+c)
		}
		whole.Vertices = append(whole.Vertices, part.Vertices...)
	}
	// Rounding closes the hairline cracks that moving and exporting pieces leaves between them.
	step := float64(model.Bounds().LongestSide()) / (1 << 16)
	for i := range whole.Vertices {
		for axis, at := range whole.Vertices[i].Position {
			whole.Vertices[i].Position[axis] = float32(math.Round(float64(at) / step))
		}
	}
	twins := whole.Twins()
	t.facets = make([]facet, len(twins)/3)
	for _, i := range parts {
		assets.InChunks(len(model.Parts[i].Indices)/3, func(from, end int) {
			for triangle := from; triangle < end; triangle++ {
				at := int(t.first[i]) + triangle
				t.facets[at] = newFacet(&model.Parts[i], triangle, twins[3*at:])
				t.facets[at].part = int32(i)
			}
		})
	}
	t.numberPieces()
	return t
}

// isSliver reports whether a triangle is too thin to face any way, as at the pole of a ball.
func isSliver(part *assets.Part, triangle int) bool {
	a, b, c := part.Corners(triangle)
	longest := max(b.Position.Sub(a.Position).LenSqr(), c.Position.Sub(a.Position).LenSqr())
	return !(part.Face(triangle).Len() > 1e-5*longest)
}

// newFacet takes the twins of the edges that start at the triangle's three corners.
func newFacet(part *assets.Part, triangle int, twins []int32) facet {
	a, b, c := part.Corners(triangle)
	corners := [3]mgl32.Vec3{a.Position, b.Position, c.Position}
	face := part.Face(triangle)
	f := facet{triangle: int32(triangle), normal: assets.Unit(face)}
	for k := range 3 {
		edge := corners[(k+2)%3].Sub(corners[(k+1)%3])
		f.inward[k] = assets.Unit(f.normal.Cross(edge))
		f.perHeight[k] = edge.Len() / max(2*face.Dot(f.normal), 1e-20)
		f.across[k] = -1
		if twin := twins[(k+1)%3]; twin >= 0 {
			f.across[k] = twin/3*3 + (twin+2)%3
		}
	}
	if f.normal.Dot(a.Normal.Add(b.Normal).Add(c.Normal)) < 0 {
		f.normal = f.normal.Mul(-1)
	}
	return f
}

func (t *terrain) numberPieces() {
	var sets assets.DisjointSets
	sets.Reset(len(t.facets))
	for i := range t.facets {
		for _, edge := range t.facets[i].across {
			if edge >= 0 {
				sets.Join(i, int(edge/3))
			}
		}
	}
	for i := range t.facets {
		t.facets[i].piece = int32(sets.Root(i))
		if int(t.facets[i].piece) == i {
			t.pieces++
		}
	}
}

func (t *terrain) facetAt(p assets.Point) *facet { return &t.facets[t.first[p.Part]+p.Triangle] }

// isFarFromEdges reports whether a disc about a point stays within its triangle.
func (f *facet) isFarFromEdges(p assets.Point, radius float32) bool {
	return 1-p.B-p.C > radius*f.perHeight[0] && p.B > radius*f.perHeight[1] && p.C > radius*f.perHeight[2]
}

// headings is how many walks set out from a point, evenly spread around it.
const headings = 12

var compass = func() (around [headings][2]float32) {
	for i := range around {
		sin, cos := math.Sincos(2 * math.Pi * (float64(i) + 0.5) / headings)
		around[i] = [2]float32{float32(cos), float32(sin)}
	}
	return around
}()

func (f *facet) heading(i int) mgl32.Vec3 {
	n, u := &f.normal, &f.inward[0]
	cos, sin := compass[i][0], compass[i][1]
	return mgl32.Vec3{
		cos*u[0] + sin*(n[1]*u[2]-n[2]*u[1]),
		cos*u[1] + sin*(n[2]*u[0]-n[0]*u[2]),
		cos*u[2] + sin*(n[0]*u[1]-n[1]*u[0]),
	}
}

// walk is a straight line over the surface, taken one triangle at a time.
type walk struct {
	terrain *terrain
	length  float32
	steps   int

	// The leg in the present facet runs between two distances from the start.
	facet     *facet
	index     int32
	from, to  float32
	direction mgl32.Vec3
	// weights are those of the corners where the leg begins, and rates their change along it.
	weights, rates [3]float32
	exit           int
	// turned sums the folds crossed so far, as chords: positive over a ridge and negative through a valley.
	turned float32
}

// mostSteps ends a walk that circles a vertex, or that is very long for its triangles.
const mostSteps = 200

func (w *walk) begin(t *terrain, p assets.Point, heading int, length float32) {
	w.terrain = t
	w.length = length
	w.steps = 0
	w.index = t.first[p.Part] + p.Triangle
	w.facet = &t.facets[w.index]
	w.from = 0
	w.turned = 0
	w.direction = w.facet.heading(heading)
	w.weights = [3]float32{1 - p.B - p.C, p.B, p.C}
	w.findExit()
}

func (w *walk) findExit() {
	left := w.length - w.from
	w.exit = -1
	for k := range 3 {
		w.rates[k] = dot(&w.direction, &w.facet.inward[k]) * w.facet.perHeight[k]
		if w.rates[k] < 0 && w.weights[k] < -w.rates[k]*left {
			left = max(-w.weights[k]/w.rates[k], 0)
			w.exit = k
		}
	}
	w.to = w.from + left
}

// next crosses into the next facet, and reports whether there is one to walk.
func (w *walk) next() bool {
	if w.exit < 0 || w.endsAtOpenEdge() || w.steps == mostSteps {
		return false
	}
	here, edge := w.facet, w.facet.across[w.exit]
	beyond, entry := &w.terrain.facets[edge/3], int(edge%3)
	back, onward := &here.inward[w.exit], &beyond.inward[entry]

	// The part of the direction that crosses the edge folds with the surface.
	crossing := -dot(&w.direction, back)
	fold := mgl32.Vec3{back[0] + onward[0], back[1] + onward[1], back[2] + onward[2]}
	for axis := range fold {
		w.direction[axis] += crossing * fold[axis]
	}
	chord := crossing * fold.Len()
	// A sheet that is folded right back on itself has a rim, whichever way rounding tips it.
	if dot(onward, &here.normal) < 1e-3 {
		w.turned += chord
	} else {
		w.turned -= chord
	}

	next := (w.exit + 1) % 3
	shared := min(max(w.weights[next]+w.rates[next]*(w.to-w.from), 0), 1)
	w.weights[entry] = 0
	w.weights[(entry+1)%3] = 1 - shared
	w.weights[(entry+2)%3] = shared
	w.facet = beyond
	w.index = edge / 3
	w.from = w.to
	w.steps++
	w.findExit()
	return true
}

func (w *walk) endsAtOpenEdge() bool { return w.exit >= 0 && w.facet.across[w.exit] < 0 }

// weightsAt takes a distance from the start that lies on the present leg.
func (w *walk) weightsAt(distance float32) [3]float32 {
	along := distance - w.from
	return [3]float32{w.weights[0] + w.rates[0]*along, w.weights[1] + w.rates[1]*along, w.weights[2] + w.rates[2]*along}
}

// dot takes pointers, since copying the arrays would double the time of a walk.
func dot(a, b *mgl32.Vec3) float32 { return a[0]*b[0] + a[1]*b[1] + a[2]*b[2] }
