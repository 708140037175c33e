package bake

import (
	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
	"patina/materials"
)

// position runs from 0 to 1 across a box about the model's centre, and is a half where that is flat.
func (w *world) position(size mgl32.Vec3) measure {
	centre := w.bounds.Centre()
	return exact(3, func(t *texel) (within materials.RGB) {
		for axis, at := range w.model.PositionAt(t.Point).Sub(centre) {
			within[axis] = 0.5 + at/max(size[axis], w.bias)
		}
		return within
	})
}

func (w *world) worldNormal() measure {
	return exact(3, func(t *texel) materials.RGB { return stored(assets.Unit(w.model.NormalAt(t.Point))) })
}

func stored(direction mgl32.Vec3) materials.RGB {
	return materials.RGB(direction.Mul(0.5).Add(mgl32.Vec3{0.5, 0.5, 0.5}))
}

// vertexColor is as the artist painted it, with no gamma taken out, since masks are numbers.
func (w *world) vertexColor() measure {
	return exact(3, func(t *texel) (color materials.RGB) {
		painted := w.model.Parts[t.Part].Painted
		if painted == nil {
			return materials.Grey(1)
		}
		corners := painted[3*t.Triangle:]
		for i := range color {
			color[i] = t.Mix(float32(corners[0][i]), float32(corners[1][i]), float32(corners[2][i])) / 255
		}
		return color
	})
}

// partNumber holds the index in red and green. Blue only tells neighbours apart to the eye.
func partNumber() measure {
	return exact(3, func(t *texel) materials.RGB {
		return materials.RGB{float32(t.Part & 255), float32(t.Part >> 8 & 255), float32((64 + 158*t.Part) & 255)}.Scale(1.0 / 255)
	})
}
