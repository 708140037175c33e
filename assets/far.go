package assets

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// Surveys and maps put a small thing millions of metres from the origin, where
// 32-bit numbers are half a metre apart. So readers work in 64 bits until they
// have taken an offset away, and an export adds it back.

// farOut is where 32-bit numbers are a millimetre apart.
const farOut = 1 << 13

// OffsetFor is what to take from a point, and from those around it, before they become 32-bit numbers.
func OffsetFor(point mgl64.Vec3) (offset mgl64.Vec3) {
	for axis, at := range point {
		if math.Abs(at) > farOut && math.Abs(at) < 1e11 {
			offset[axis] = math.Round(at)
		}
	}
	return offset
}

// InModelSpace takes the scene's offset from a matrix that leads to the file's space.
func (s *Scene) InModelSpace(world mgl64.Mat4) mgl32.Mat4 {
	return Narrow(mgl64.Translate3D(-s.Offset[0], -s.Offset[1], -s.Offset[2]).Mul4(world))
}

// Narrow converts a matrix to 32 bits.
func Narrow(m mgl64.Mat4) (narrow mgl32.Mat4) {
	for i, v := range m {
		narrow[i] = float32(v)
	}
	return narrow
}

// Widen converts a matrix to 64 bits.
func Widen(m mgl32.Mat4) (wide mgl64.Mat4) {
	for i, v := range m {
		wide[i] = float64(v)
	}
	return wide
}

// Recentre settles the offset once the whole scene is known. Only a scene that
// is far out for its size has one, and that is a round number, so an edit seldom changes it.
func (s *Scene) Recentre() {
	bounds := s.Model().Bounds()
	size := float64(bounds.LongestSide())
	step := math.Pow(10, math.Ceil(math.Log10(size)))
	var offset [3]float64
	for axis, near := range bounds.Centre() {
		if centre := float64(near) + s.Offset[axis]; math.Abs(centre) > max(1000, 1000*size) {
			offset[axis] = step * math.Round(centre/step)
		}
	}
	s.SetOffset(offset)
}

// SetOffset moves the scene within model space, and leaves it where it is in the file's.
func (s *Scene) SetOffset(offset [3]float64) {
	if offset == s.Offset {
		return
	}
	move := Narrow(mgl64.Translate3D(mgl64.Vec3(s.Offset).Sub(offset).Elem()))
	for i := range s.Meshes {
		s.Meshes[i].Transform(move)
	}
	for i := range s.Nodes {
		if node := &s.Nodes[i]; node.Parent == NoParent {
			node.Local = move.Mul4(node.Local)
		}
	}
	s.Offset = offset
}
