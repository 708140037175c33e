package importers

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
	"patina/textures"
)

// sampler reads a picture's stored values at any UV.
type sampler struct {
	*textures.Bytes
	wrap [2]bool
}

func (im *importer) sampler(in assets.Input) sampler {
	wrap := in.Placement.Wrap
	return sampler{textures.Convert[uint8](im.pictures[in.Image].Image), [2]bool{wrap[0] != assets.Clamp, wrap[1] != assets.Clamp}}
}

// each visits every texel, on all cores.
func (s sampler) each(visit func(x, y int, uv mgl32.Vec2, texel textures.Color)) {
	textures.Bands(s.Height, func(top, bottom int) {
		row := make([]textures.Color, s.Width)
		for y := top; y < bottom; y++ {
			s.ReadRow(row, 0, y)
			for x, texel := range row {
				visit(x, y, mgl32.Vec2{(float32(x) + 0.5) / float32(s.Width), (float32(y) + 0.5) / float32(s.Height)}, texel)
			}
		}
	})
}

// at filters bilinearly.
func (s sampler) at(uv mgl32.Vec2) (color textures.Color) {
	left, right, across := neighbours(uv[0], s.Width, s.wrap[0])
	top, bottom, down := neighbours(uv[1], s.Height, s.wrap[1])
	a, b, c, d := s.At(left, top), s.At(right, top), s.At(left, bottom), s.At(right, bottom)
	for i := range color {
		color[i] = textures.Mix(textures.Mix(float32(a[i]), float32(b[i]), across), textures.Mix(float32(c[i]), float32(d[i]), across), down) / 255
	}
	return color
}

func neighbours(at float32, size int, wrap bool) (first, second int, weight float32) {
	if wrap {
		at -= float32(math.Floor(float64(at)))
	}
	at = textures.Saturate(at)*float32(size) + 0.5
	second = int(at)
	weight = at - float32(second)
	if wrap {
		return (second + size - 1) % size, second % size, weight
	}
	return max(second-1, 0), min(second, size-1), weight
}
