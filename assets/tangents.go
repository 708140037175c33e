package assets

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"patina/textures"
)

// MakeTangents replaces the tangents of both UV sets in every part.
func (m *Model) MakeTangents() {
	textures.Parallel(len(m.Parts), func(i int) {
		m.Parts[i].MakeTangents(0)
		m.Parts[i].MakeObjectTangents()
	})
}

// SharesUVs reports whether the material UVs and the object UVs are the same.
func (p *Part) SharesUVs() bool {
	return !slices.ContainsFunc(p.Vertices, func(v Vertex) bool { return v.UV[0] != v.UV[1] })
}

// HasUVs reports whether a UV set is anything but zero.
func (p *Part) HasUVs(set int) bool {
	return slices.ContainsFunc(p.Vertices, func(v Vertex) bool { return v.UV[set] != mgl32.Vec2{} })
}

// MakeObjectTangents is MakeTangents(1) for a part that has its material
// tangents, which it takes where the two sets are the same.
func (p *Part) MakeObjectTangents() {
	if !p.SharesUVs() {
		p.MakeTangents(1)
		return
	}
	for i := range p.Vertices {
		p.Vertices[i].Tangent[1] = p.Vertices[i].Tangent[0]
	}
}

// MakeTangents replaces one UV set's tangents with those of MikkTSpace
// (Mikkelsen 2008), the frame that normal maps are baked in. It needs unit
// normals, copies the vertices on mirror seams, and keeps the order of the triangles.
func (p *Part) MakeTangents(set int) {
	faces := p.faceTangents(set)
	tangent := func(int) mgl32.Vec4 { return mgl32.Vec4{} }
	if slices.ContainsFunc(faces, func(f faceTangent) bool { return f.handedness != 0 }) {
		means := p.meanTangents(faces, set)
		tangent = func(corner int) mgl32.Vec4 {
			if along := means[corner]; along != (vector{}) {
				return mgl32.Vec4{along.x, along.y, along.z, faces[corner/3].handedness}
			}
			return mgl32.Vec4{}
		}
	}
	StorePerCorner(p, func(v *Vertex) *mgl32.Vec4 { return &v.Tangent[set] }, tangent)
	for i := range p.Vertices {
		if v := &p.Vertices[i]; v.Tangent[set][3] == 0 {
			v.Tangent[set] = anyTangent(vectorOf(&v.Normal))
		}
	}
}

func (p *Part) meanTangents(faces []faceTangent, set int) []vector {
	points := p.Weld(func(v *Vertex) WeldKey {
		return WeldKey{v.Position[0], v.Position[1], v.Position[2], v.Normal[0], v.Normal[1], v.Normal[2], v.UV[set][0], v.UV[set][1]}
	})
	sameHand := func(a, b int) bool { return faces[a].handedness == faces[b].handedness }
	return p.meanOfFans(points, sameHand, func(corner int) vector {
		normal := vectorOf(&p.Vertices[p.Indices[corner]].Normal)
		return faces[corner/3].along.onPlane(normal).unit().times(p.cornerAngle(corner, normal))
	})
}

// faceTangent is a triangle's direction of +U. It is all zero where the UVs have no area.
type faceTangent struct {
	along vector
	// handedness is −1 where the UVs are mirrored.
	handedness float32
}

func (p *Part) faceTangents(set int) []faceTangent {
	faces := make([]faceTangent, len(p.Indices)/3)
	InChunks(len(faces), func(first, end int) {
		for i := first; i < end; i++ {
			a, b, c := p.Corners(i)
			downToB := b.UV[set][1] - a.UV[set][1]
			downToC := c.UV[set][1] - a.UV[set][1]
			along := edge(a, c).times(downToB).minus(edge(a, b).times(downToC)).unit()
			if area := p.UVArea(i, set); area > 0 {
				faces[i] = faceTangent{along, 1}
			} else if area < 0 {
				faces[i] = faceTangent{along.times(-1), -1}
			}
		}
	})
	return faces
}

func anyTangent(normal vector) mgl32.Vec4 {
	if mgl32.Abs(normal.x) > 0.9 {
		return vector{z: 1}.onPlane(normal).unit().array().Vec4(1)
	}
	return vector{x: 1}.onPlane(normal).unit().array().Vec4(1)
}
