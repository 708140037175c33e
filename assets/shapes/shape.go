// Package shapes is a small modelling kit, and the preview models made with it.
//
// Every surface is a grid that unrolls flat, so both UV sets come from how a
// shape is built and nothing has to be unwrapped.
package shapes

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
)

// patch is one UV island. Until Assemble packs them, its object UVs are in metres.
type patch struct {
	vertices []assets.Vertex
	indices  []uint32
}

// Shape is a set of surfaces. Its methods return changed copies.
type Shape []patch

// Join gathers shapes into one.
func Join(shapes ...Shape) Shape { return slices.Concat(shapes...) }

// Move translates the shape.
func (s Shape) Move(x, y, z float32) Shape { return s.transform(mgl32.Translate3D(x, y, z)) }

// Turn rotates the shape about the vertical, from +Z toward +X, in degrees.
func (s Shape) Turn(degrees float32) Shape {
	return s.transform(mgl32.HomogRotate3DY(mgl32.DegToRad(degrees)))
}

// Pitch rotates the shape about X, from +Y toward +Z, in degrees.
func (s Shape) Pitch(degrees float32) Shape {
	return s.transform(mgl32.HomogRotate3DX(mgl32.DegToRad(degrees)))
}

// Roll rotates the shape about Z, from +X toward +Y, in degrees.
func (s Shape) Roll(degrees float32) Shape {
	return s.transform(mgl32.HomogRotate3DZ(mgl32.DegToRad(degrees)))
}

// Around repeats the shape evenly about the vertical. Each copy shows another
// part of its material.
func (s Shape) Around(count int) (ring Shape) {
	for i := range count {
		shift := mgl32.Vec2{0.618, 0.382}.Mul(float32(i))
		ring = append(ring, s.Turn(360*float32(i)/float32(count)).MapUV(shift.Add)...)
	}
	return ring
}

// MapUV changes the material UVs, which start out in metres.
func (s Shape) MapUV(change func(mgl32.Vec2) mgl32.Vec2) Shape {
	return s.edit(func(v *assets.Vertex) { v.UV[0] = change(v.UV[0]) })
}

// Weighted scales the shape's share of the object textures, by side.
func (s Shape) Weighted(by float32) Shape {
	return s.edit(func(v *assets.Vertex) { v.UV[1] = v.UV[1].Mul(by) })
}

func (s Shape) transform(rigid mgl32.Mat4) Shape {
	rotation := rigid.Mat3()
	offset := rigid.Col(3).Vec3()
	return s.edit(func(v *assets.Vertex) {
		v.Position = rotation.Mul3x1(v.Position).Add(offset)
		v.Normal = rotation.Mul3x1(v.Normal)
	})
}

func (s Shape) edit(change func(*assets.Vertex)) Shape {
	s = slices.Clone(s)
	for i := range s {
		s[i].vertices = slices.Clone(s[i].vertices)
		for j := range s[i].vertices {
			change(&s[i].vertices[j])
		}
	}
	return s
}

// Polar is the point at a radius and an angle in degrees.
func Polar(radius, degrees float32) mgl32.Vec2 {
	sin, cos := math.Sincos(float64(degrees) * math.Pi / 180)
	return mgl32.Vec2{radius * float32(cos), radius * float32(sin)}
}
