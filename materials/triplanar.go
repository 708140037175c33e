package materials

import (
	"github.com/go-gl/mathgl/mgl32"

	"patina/textures"
)

// Triplanar reads one component of a tiling noise by position, as the shader
// does. For wear that is the detail texture's alpha, at a position in the
// model times WearScale over the model's longest side.
func Triplanar(noise *textures.Bytes, component int, at, normal mgl32.Vec3) float32 {
	var sum, variance float32
	project := func(facing, u, v float32) {
		weight := facing * facing
		weight *= weight
		weight *= weight
		sum += weight * (noise.Component(component, u, v) - 0.5)
		variance += weight * weight
	}
	project(normal[0], at[2], at[1])
	project(normal[1], at[0]+0.37, at[2]+0.37)
	project(normal[2], at[0]+0.71, at[1]+0.71)
	return textures.Saturate(0.5 + sum/max(textures.Sqrt(variance), 1e-9))
}
