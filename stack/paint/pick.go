package paint

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
	"patina/materials"
	"patina/stack"
)

// Pick is the eyedropper: it reads a channel where a sheet's textures are at a
// coordinate. An albedo comes as the colour seen, which is what a brush lays.
func Pick(from *stack.Textures, uv mgl32.Vec2, c materials.Channel) materials.RGB {
	read := func(c materials.Channel) materials.RGB {
		texture := from[c.Info().Texture]
		texel := func(at float32, size int) int {
			return min(int((float64(at)-math.Floor(float64(at)))*float64(size)), size-1)
		}
		return c.Info().Load(texture.At(texel(uv[0], texture.Width), texel(uv[1], texture.Height)))
	}
	if c != materials.Albedo {
		return read(c)
	}
	return materials.Swatch{
		Albedo: read(c), MSpec: read(materials.MSpec)[0], Purity: read(materials.Purity)[0], Gloss: read(materials.Gloss)[0],
	}.Seen()
}

// PickOnModel is Pick at a point of the model, following the material's tiling.
func PickOnModel(from *stack.Composite, at assets.Point, c materials.Channel) materials.RGB {
	doc := from.Document
	binding, uv := doc.Parts[at.Part], doc.Model.UVAt(at, int(c.UVSet()))
	if material := doc.Materials[binding.Material]; c.Info().Texture == materials.ReliefMap {
		uv = material.ReliefTiling.Matrix().Mul3x1(uv.Vec3(1)).Vec2()
	} else if c.UVSet() == materials.MaterialUV {
		uv = material.Tiling.Matrix().Mul3x1(uv.Vec3(1)).Vec2()
	}
	return Pick(from.Of(binding.Sheet(c.UVSet())), uv, c)
}
