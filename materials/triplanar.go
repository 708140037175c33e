package materials

import (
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
		sum += weight * (noise.Bilinear(place[0], place[1], [2]bool{true, true})[component] - 0.5)
		variance += weight * weight
	}
	return textures.Saturate(0.5 + sum/max(textures.Sqrt(variance), 1e-9))
}
