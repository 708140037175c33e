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
	points := p.Weld(func(v *Vertex) WeldKey {
		return WeldKey{v.Position[0], v.Position[1], v.Position[2], v.Normal[0], v.Normal[1], v.Normal[2], v.UV[set][0], v.UV[set][1]}
	})
	sameHand := func(a, b int) bool { return faces[a][3] == faces[b][3] }
	sums := p.sumFans(points, sameHand, func(corner int) mgl32.Vec3 {
		normal := p.Vertices[p.Indices[corner]].Normal
		return flatten(faces[corner/3].Vec3(), normal).Mul(p.cornerAngle(corner, normal))
	})
	Assign(p, func(v *Vertex) *mgl32.Vec4 { return &v.Tangent[set] }, func(corner int) mgl32.Vec4 {
		if along := Unit(sums[corner]); along != (mgl32.Vec3{}) {
			return along.Vec4(faces[corner/3][3])
		}
		return mgl32.Vec4{}
	})
	for i := range p.Vertices {
		if v := &p.Vertices[i]; v.Tangent[set][3] == 0 {
			v.Tangent[set] = anyTangent(v.Normal)
		}
	}
}

// faceTangents gives each triangle the direction of +U, and in W its hand. It
// is all zero where the UVs have no area.
func (p *Part) faceTangents(set int) []mgl32.Vec4 {
	faces := make([]mgl32.Vec4, len(p.Indices)/3)
	InChunks(len(faces), func(first, end int) {
		for i := first; i < end; i++ {
			a, b, c := p.Corners(i)
			ab, ac := b.UV[set].Sub(a.UV[set]), c.UV[set].Sub(a.UV[set])
			along := b.Position.Sub(a.Position).Mul(ac[1]).Sub(c.Position.Sub(a.Position).Mul(ab[1]))
			// V runs down, so a triangle that is not mirrored has a negative area.
			switch area := ab[0]*ac[1] - ab[1]*ac[0]; {
			case area < 0:
				faces[i] = Unit(along.Mul(-1)).Vec4(1)
			case area > 0:
				faces[i] = Unit(along).Vec4(-1)
			}
		}
	})
	return faces
}

func anyTangent(normal mgl32.Vec3) mgl32.Vec4 {
	if max(normal[0], -normal[0]) > 0.9 {
		return flatten(mgl32.Vec3{0, 0, 1}, normal).Vec4(1)
	}
	return flatten(mgl32.Vec3{1, 0, 0}, normal).Vec4(1)
}
