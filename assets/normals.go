package assets

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// DefaultCrease is the angle in degrees past which an edge looks meant to be
// sharp, for a file that does not say.
const DefaultCrease = 40

// MakeNormals replaces the normals with ones that are smooth across every edge
// that bends by less than crease degrees. It copies the vertices on sharp
// edges, and keeps the order of the triangles.
func (p *Part) MakeNormals(crease float32) {
	faces := p.faceNormals()
	limit := float32(math.Cos(float64(mgl32.DegToRad(crease)))) - 1e-6
	p.smoothNormals(faces, func(a, b int) bool { return faces[a].dot(faces[b]) >= limit })
}

// MakeGroupNormals is MakeNormals for a file that gives each triangle a
// smoothing group. Triangles in group 0 are flat.
func (p *Part) MakeGroupNormals(groups []uint32) {
	p.smoothNormals(p.faceNormals(), func(a, b int) bool { return groups[a] != 0 && groups[a] == groups[b] })
}

func (p *Part) faceNormals() []vector {
	faces := make([]vector, len(p.Indices)/3)
	InChunks(len(faces), func(first, end int) {
		for i := first; i < end; i++ {
			faces[i] = p.faceNormal(i)
		}
	})
	return faces
}

// smoothNormals weighs faces by their corner's angle, so that how a polygon
// was cut into triangles does not show (Thürmer and Wüthrich 1998).
func (p *Part) smoothNormals(faces []vector, smooth func(a, b int) bool) {
	points := p.Weld(byPosition)
	// A face and its double would cancel out.
	joined := func(a, b int) bool { return smooth(a, b) && faces[a].dot(faces[b]) > -0.999 }
	means := p.meanOfFans(points, joined, func(corner int) vector {
		return faces[corner/3].times(p.cornerAngle(corner, faces[corner/3]))
	})
	StorePerCorner(p, func(v *Vertex) *mgl32.Vec3 { return &v.Normal }, func(corner int) mgl32.Vec3 { return means[corner].array() })
	p.pointZeroNormalsUp()
}

// RepairNormals brings a file's own normals to unit length, and gives one that
// has no direction that of a face beside it.
func (p *Part) RepairNormals() {
	for i := range p.Vertices {
		p.Vertices[i].Normal = Unit(p.Vertices[i].Normal)
	}
	for corner, vertex := range p.Indices {
		if v := &p.Vertices[vertex]; v.Normal == (mgl32.Vec3{}) {
			v.Normal = p.faceNormal(corner / 3).array()
		}
	}
	p.pointZeroNormalsUp()
}

func (p *Part) pointZeroNormalsUp() {
	for i := range p.Vertices {
		if v := &p.Vertices[i]; v.Normal == (mgl32.Vec3{}) {
			v.Normal[1] = 1
		}
	}
}

func (p *Part) faceNormal(i int) vector {
	a, b, c := p.Corners(i)
	return edge(a, b).cross(edge(a, c)).unit()
}

func edge(from, to *Vertex) vector { return vectorOf(&to.Position).minus(vectorOf(&from.Position)) }
