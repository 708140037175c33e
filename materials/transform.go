package materials

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Transform places a texture on UVs as glTF's KHR_texture_transform does:
// scale, then rotate, then offset. The zero value changes nothing.
type Transform struct {
	// Repeat is how often the texture repeats along U and V. Zero means once.
	Repeat [2]float32 `json:"repeat,omitzero"`
	// Rotation is in degrees.
	Rotation float32    `json:"rotation,omitzero"`
	Offset   [2]float32 `json:"offset,omitzero"`
}

// Repeated is a transform that only tiles.
func Repeated(times float32) Transform { return Transform{Repeat: [2]float32{times, times}} }

// Scale is Repeat with zeros read as ones.
func (t Transform) Scale() [2]float32 {
	scale := t.Repeat
	for axis := range scale {
		if scale[axis] == 0 {
			scale[axis] = 1
		}
	}
	return scale
}

// Matrix takes (u, v, 1) on the model to (u, v, 1) in the texture.
func (t Transform) Matrix() mgl32.Mat3 {
	s, c := math.Sincos(float64(t.Rotation) * math.Pi / 180)
	sin := float32(s)
	cos := float32(c)
	scale := t.Scale()
	return mgl32.Mat3{
		cos * scale[0], -sin * scale[0], 0,
		sin * scale[1], cos * scale[1], 0,
		t.Offset[0], t.Offset[1], 1,
	}
}

// IsIdentity reports whether the transform changes nothing.
func (t Transform) IsIdentity() bool { return t.Matrix() == mgl32.Ident3() }
