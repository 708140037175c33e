package materials

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"patina/textures"
)

// Triplanar reads one component of a tiling noise by position, as the shader
// does. For wear that is the detail texture's alpha, at a position in the
// model times WearScale over the model's longest side.
func Triplanar(noise *textures.Bytes, component int, at, normal mgl32.Vec3) float32 {
	places := [3]mgl32.Vec2{{at[2], at[1]}, {at[0] + 0.37, at[2] + 0.37}, {at[0] + 0.71, at[1] + 0.71}}
	var sum, variance float32
	for axis, place := range places {
		weight := normal[axis] * normal[axis]
		weight *= weight
		weight *= weight
		sum += weight * (repeatedBilinear(noise, component, place) - 0.5)
		variance += weight * weight
	}
	return textures.Saturate(0.5 + sum/max(sqrt(variance), 1e-9))
}

func repeatedBilinear(b *textures.Bytes, component int, uv mgl32.Vec2) float32 {
	neighbours := func(at float32, size int) (first, second int, t float32) {
		texel := (float64(at)-math.Floor(float64(at))+1)*float64(size) - 0.5
		return int(texel) % size, (int(texel) + 1) % size, float32(texel - math.Floor(texel))
	}
	left, right, across := neighbours(uv[0], b.Width)
	top, bottom, down := neighbours(uv[1], b.Height)
	row := func(y int) float32 {
		return textures.Mix(unit(b.At(left, y)[component]), unit(b.At(right, y)[component]), across)
	}
	return textures.Mix(row(top), row(bottom), down)
}
