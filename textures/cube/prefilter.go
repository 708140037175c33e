package cube

import (
	"math/bits"

	"github.com/go-gl/mathgl/mgl32"

	"patina/textures"
)

// fullSize is the size of the faces that the format's LODs are stated for.
const fullSize = 1024

// Chain is a cubemap's levels, each half the size of the last, down to one texel.
type Chain []*Map

// Skipped is how many of the format's sharpest levels the chain lacks:
// subtract it from a LOD.
func (c Chain) Skipped() int { return bits.Len(fullSize) - bits.Len(uint(c[0].Size)) }

// Power is the Phong power that the format blurs faces of a size with.
func Power(size int) float32 { return max(float32(size*size)/16, 1) }

// Prefilter blurs a sky, whose size is a power of two from 32 up, into the
// format's levels. Ambient repeats those of powers 16, 4 and 1 with twice the
// texels, because faces of 4×4 show their creases on matte things.
func Prefilter(sky *Map) (levels, ambient Chain) {
	// A narrow Phong lobe is a Gaussian of variance 1/power, and variances
	// add, so each level needs only a little more blur than the last has.
	levels = Chain{blur(sky, 1/Power(sky.Size))}
	for size := sky.Size / 2; size >= 32; size /= 2 {
		const perTexel = 1.0 / 4 // the variance that halving adds, times size²
		has := 1/Power(2*size) + perTexel/float32(size*size)
		levels = append(levels, blur(levels[len(levels)-1].halve(), 1/Power(size)-has))
	}
	for sky.Size > 16 {
		sky = sky.halve()
	}
	coarse := sky.halve()
	widest := convolve(sky, 16, 16)
	levels = append(levels, widest, convolve(coarse, 8, 4), convolve(coarse, 4, 1))
	ambient = Chain{Paint(32, widest.Sample), convolve(coarse, 16, 4), convolve(coarse, 8, 1)}
	return levels.completed(), ambient.completed()
}

// completed adds the levels that no LOD reaches but a mip chain must have.
func (c Chain) completed() Chain {
	for c[len(c)-1].Size > 1 {
		c = append(c, c[len(c)-1].halve())
	}
	return c
}

// convolve sums the whole sky under a Phong lobe, whose power is a power of two.
func convolve(sky *Map, size, power int) *Map {
	type light struct {
		x, y, z, solidAngle float32
		color               textures.Color
	}
	var lights []light
	sky.Each(func(d mgl32.Vec3, solidAngle float32, color *textures.Color) {
		lights = append(lights, light{d[0], d[1], d[2], solidAngle, *color})
	})
	return Paint(size, func(axis mgl32.Vec3) textures.Color {
		var r, g, b, a, total float32
		for i := range lights {
			l := &lights[i]
			weight := l.x*axis[0] + l.y*axis[1] + l.z*axis[2]
			if weight < 0.03 {
				continue
			}
			for p := power; p > 1; p /= 2 {
				weight *= weight
			}
			weight *= l.solidAngle
			r += weight * l.color[0]
			g += weight * l.color[1]
			b += weight * l.color[2]
			a += weight * l.color[3]
			total += weight
		}
		return textures.Color{r / total, g / total, b / total, a / total}
	})
}
