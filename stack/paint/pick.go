package paint

import (
	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
	"patina/materials"
	"patina/stack"
)

// Pick is the eyedropper: it reads a channel where a sheet's textures are at a
// coordinate. An albedo comes as the colour seen, which is what a brush lays.
func Pick(from *stack.Textures, uv mgl32.Vec2, c materials.Channel) materials.RGB {
	return pick(from, uv, [2]bool{true, true}, c)
}

func pick(from *stack.Textures, uv mgl32.Vec2, wrap [2]bool, c materials.Channel) materials.RGB {
	read := func(c materials.Channel) materials.RGB {
		return c.Info().Load(from[c.Info().Texture].Nearest(uv, wrap))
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
	material := from.Document.MaterialOn(int(at.Part))
	uv := material.TilingOf(c.Info().Texture).Matrix().Mul3x1(doc.Model.UVAt(at, int(c.UVSet())).Vec3(1)).Vec2()
	return pick(from.Of(doc.Parts[at.Part].Sheet(c.UVSet())), uv, material.Wrap(), c)
}
