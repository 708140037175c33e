package weather

import (
	"math"

	"patina/assets"
	"patina/materials"
	"patina/textures"
)

// facet is one triangle in the unit cube and in the atlas. Neighbouring texels mostly
// show the same one, so it is worked out once for a run of them.
type facet struct {
	part, triangle int32
	isSet          bool

	// corner is the first one, and the sides run from it to the other two.
	corner, sideB, sideC vec
	normals              [3]vec
	// face is the triangle's own normal, on the side of its shading normals.
	face vec
	// perB and perC turn a step in its plane into a change in the weights of a Point.
	perB, perC vec
	// x and y place the three corners in the atlas.
	x, y      [3]float32
	texelArea float32
}

// moveTo makes a facet the one that holds a point.
func (s *Site) moveTo(f *facet, p assets.Point) {
	if f.isSet && f.part == p.Part && f.triangle == p.Triangle {
		return
	}
	f.part = p.Part
	f.triangle = p.Triangle
	f.isSet = true
	a, b, c := s.scene.Model.Parts[p.Part].Corners(int(p.Triangle))
	f.corner = s.toUnit(a.Position)
	f.sideB = s.toUnit(b.Position).minus(f.corner)
	f.sideC = s.toUnit(c.Position).minus(f.corner)
	f.normals = [3]vec{vecOf(a.Normal), vecOf(b.Normal), vecOf(c.Normal)}

	across := f.sideB.cross(f.sideC)
	squared := across.dot(across) + 1e-36
	f.perB = f.sideC.cross(across).times(1 / squared)
	f.perC = across.cross(f.sideB).times(1 / squared)
	shading := f.normals[0].plus(f.normals[1]).plus(f.normals[2])
	f.face = across.times(1 / textures.Sqrt(squared))
	switch {
	case squared < 1e-30:
		f.face = shading.unit()
	case f.face.dot(shading) < 0:
		f.face = f.face.times(-1)
	}

	sheet := s.sheetOf[p.Part]
	grid := s.scene.Sheets[sheet].Grid
	// A layout may lie whole in another tile of the UVs.
	centre := a.UV[materials.ObjectUV].Add(b.UV[materials.ObjectUV]).Add(c.UV[materials.ObjectUV]).Mul(1.0 / 3)
	tileU, tileV := float32(math.Floor(float64(centre[0]))), float32(math.Floor(float64(centre[1])))
	for i, corner := range [3]*assets.Vertex{a, b, c} {
		uv := corner.UV[materials.ObjectUV]
		f.x[i] = (uv[0] - tileU) * float32(grid.Width)
		f.y[i] = (uv[1]-tileV)*float32(grid.Height) + float32(s.tops[sheet])
	}
	texels := textures.Abs((f.x[1]-f.x[0])*(f.y[2]-f.y[0]) - (f.x[2]-f.x[0])*(f.y[1]-f.y[0]))
	// A sliver in the UVs must not stand for more of the model than a coarse texel does.
	f.texelArea = min(max(textures.Sqrt(squared)/max(texels, 1e-9), 1e-12), 1e-3)
}

func (f *facet) positionAt(p assets.Point) vec {
	return f.corner.along(f.sideB, p.B).along(f.sideC, p.C)
}

func (f *facet) normalAt(p assets.Point) vec {
	return f.normals[0].times(1-p.B-p.C).along(f.normals[1], p.B).along(f.normals[2], p.C).unit()
}

func (f *facet) atlasAt(p assets.Point) (x, y float32) {
	return p.Mix(f.x[0], f.x[1], f.x[2]), p.Mix(f.y[0], f.y[1], f.y[2])
}

// stepped moves a point within the triangle's plane, and reports whether it is still inside.
func (f *facet) stepped(p assets.Point, step vec) (_ assets.Point, inside bool) {
	p.B += step.dot(f.perB)
	p.C += step.dot(f.perC)
	return p, p.B >= 0 && p.C >= 0 && p.B+p.C <= 1
}

// inset is a position a little way in from the triangle's edges, so that it never lies in the plane of a wall that meets it there.
func (f *facet) inset(position vec) vec {
	toCentre := f.corner.along(f.sideB.plus(f.sideC), 1.0/3).minus(position)
	return position.along(toCentre, min(2e-4/(toCentre.length()+1e-12), 1))
}
