package shapes

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
)

// Sphere is a plain sphere of diameter 1 about the origin.
func Sphere() *assets.Model {
	return Assemble(Part{"Sphere", wrapped(Ball(0.5, 96))})
}

// MaterialBall shows a material on a broad curve, in a groove, in a hollow
// and on the edges of a foot.
func MaterialBall() *assets.Model {
	centre := mgl32.Vec2{}
	button := append(Arc(centre, 0.455, 90, 66, 6), Polar(0.425, 65.5)).Bevel(0.007)
	ball := slices.Concat(
		Profile{Polar(0.425, 65.5), Polar(0.425, 61.5)},
		Arc(centre, 0.5, 60, 2, 16), Profile{Polar(0.465, 1.5), Polar(0.465, -3.5)},
		Arc(centre, 0.5, -4, -90, 20),
	).Bevel(0.007)
	foot := Profile{
		{0.2, 0.17}, {0.29, 0.17}, {0.3, 0.125}, {0.265, 0.11}, {0.275, 0.085}, {0.315, 0.065},
		{0.385, 0.055}, {0.395, 0}, {0, 0},
	}.Bevel(0.008)
	return Assemble(Part{"Ball", Join(
		Join(flattened(Lathe(72, button)), wrapped(Lathe(72, ball))).Pitch(46).Turn(62).Move(0, 0.59, 0),
		wrapped(Lathe(56, foot)),
	)})
}

// flattened presses a Lathe's cap into a disc, so that a material does not pinch at its pole.
func flattened(dome Shape) Shape {
	return dome.edit(func(v *assets.Vertex) {
		outward := assets.Unit(mgl32.Vec3{v.Position[0], 0, v.Position[2]}).Mul(v.UV[0][1])
		disc := mgl32.Vec2{outward[0], outward[2]}
		v.UV = [2]mgl32.Vec2{disc, disc}
	})
}

// wrapped fits three tiles of a material around a circle of diameter 1, so that they meet at the seam.
func wrapped(s Shape) Shape {
	for i, p := range s {
		around := p.vertices[len(p.vertices)-1].UV[0][0]
		tiles := float32(math.Round(float64(around)))
		s[i] = s[i : i+1].MapUV(func(uv mgl32.Vec2) mgl32.Vec2 { return uv.Mul(tiles / around) })[0]
	}
	return s
}

// Cube is a rounded cube of side 1 that stands on the ground, with one tile of a material on each face.
func Cube() *assets.Model {
	const (
		rounding = 0.04
		flat     = 0.5 - rounding
	)
	// Three of the seven steps across a face go to each rounded edge.
	across := func(t float32) float32 {
		steps := 7 * (t - 0.5)
		inner := mgl32.Clamp(steps, -0.5, 0.5)
		return 2*flat*inner + rounding*(steps-inner)/3
	}
	face := Parametric(7, 7, func(u, v float32) mgl32.Vec3 {
		at := mgl32.Vec3{across(u), -across(v), 0.5}
		core := mgl32.Vec3{mgl32.Clamp(at[0], -flat, flat), mgl32.Clamp(at[1], -flat, flat), flat}
		return core.Add(at.Sub(core).Normalize().Mul(rounding))
	}).edit(func(v *assets.Vertex) {
		v.UV[0] = mgl32.Vec2{0.5 + v.Position[0], 0.5 - v.Position[1]}
	})
	cube := Join(face, face.Turn(90), face.Turn(180), face.Turn(270), face.Pitch(90), face.Pitch(-90))
	return Assemble(Part{"Cube", cube.Move(0, 0.5, 0)})
}

// Plane is an upright square of side 1 that faces +Z. Both UV sets span it
// exactly, so it shows every texture as its file does.
func Plane() *assets.Model {
	model := Assemble(Part{"Plane", Rectangle(1, 1).Move(0, 0.5, 0)})
	for i := range model.Parts[0].Vertices {
		v := &model.Parts[0].Vertices[i]
		uv := mgl32.Vec2{0.5 + v.Position[0], 1 - v.Position[1]}
		v.UV = [2]mgl32.Vec2{uv, uv}
	}
	model.MakeTangents()
	return model
}
