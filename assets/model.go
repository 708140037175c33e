// Package assets holds models and skies.
//
// Space is right-handed with Y up, in metres, and front faces wind
// anticlockwise. V runs down from the top of an image, as in glTF.
package assets

import "github.com/go-gl/mathgl/mgl32"

// MaxTriangles is the most that one model may hold.
const MaxTriangles = 10_000_000

// Vertex is one corner. Index 0 of UV and Tangent is the material set, which
// may tile and overlap; index 1 is the object set, which never overlaps.
type Vertex struct {
	Position, Normal mgl32.Vec3
	UV               [2]mgl32.Vec2
	// Tangent follows glTF: XYZ points along +U, and W·cross(Normal, XYZ) is
	// where a normal map's green points, up the image.
	Tangent [2]mgl32.Vec4
}

// Part is a triangle list in model space that wears one material.
type Part struct {
	Name     string
	Vertices []Vertex
	Indices  []uint32
}

// Model is geometry ready to draw: every vertex has a normal, both UV sets
// and both tangents. It never changes once a document holds it.
type Model struct {
	Parts []Part
	// GeneratedUVs marks UVs that the artist's own file lacks, so an export
	// must carry the model too.
	GeneratedUVs bool
}

// Triangles counts the triangles of all parts.
func (m *Model) Triangles() int {
	count := 0
	for _, part := range m.Parts {
		count += len(part.Indices) / 3
	}
	return count
}

// Bounds returns the corners of the box around the model. It visits every vertex.
func (m *Model) Bounds() (low, high mgl32.Vec3) {
	low, high = mgl32.Vec3{mgl32.InfPos, mgl32.InfPos, mgl32.InfPos}, mgl32.Vec3{mgl32.InfNeg, mgl32.InfNeg, mgl32.InfNeg}
	for _, part := range m.Parts {
		for i := range part.Vertices {
			for axis, at := range part.Vertices[i].Position {
				low[axis], high[axis] = min(low[axis], at), max(high[axis], at)
			}
		}
	}
	return low, high
}
