package bake

import (
	"fmt"
	"hash/crc32"

	"github.com/go-gl/mathgl/mgl32"

	"patina/materials"
	"patina/materials/layers"
	"patina/stack"
	"patina/textures"
)

// inherited lists, by part, the maps that the artist baked on the objects under a material. The material's own
// map is a copy of those, so that its masks follow a high-poly or a chosen edge width. It is nil unless every part has one.
func inherited(doc *stack.Document, id stack.SheetID, name layers.Map) map[int]*layers.Picture {
	if id.Set != materials.MaterialUV || name == layers.PartMap { // part numbers cannot be blended
		return nil
	}
	byPart := map[int]*layers.Picture{}
	for _, part := range doc.PartsOf(id) {
		baked := doc.Objects[doc.Parts[part].Object].Maps[name]
		if !baked.IsArtists() || baked.Digest == "" {
			return nil
		}
		byPart[part] = baked
	}
	return byPart
}

// copyOf reads maps that lie on the object UVs.
func (w *world) copyOf(byPart map[int]*layers.Picture) measure {
	components := 3
	for _, baked := range byPart {
		if _, grey := baked.Image.(*textures.Grey16); grey {
			components = 1
		}
	}
	return exact(components, func(t *texel) materials.RGB {
		return sampleAt(byPart[int(t.Part)].Image, w.model.UVAt(t.Point, objectSet))
	})
}

// sampleAt filters a picture whose edges are clamped.
func sampleAt(img textures.Image, uv mgl32.Vec2) materials.RGB {
	width, height := img.Size()
	x := min(max(uv[0]*float32(width)-0.5, 0), float32(width-1))
	y := min(max(uv[1]*float32(height)-0.5, 0), float32(height-1))
	left, top := int(x), int(y)
	alongRow := func(row int) materials.RGB {
		var pair [2]textures.Color
		count := min(2, width-left)
		img.ReadRow(pair[:count], left, row)
		return materials.RGB(pair[0][:3]).Mix(materials.RGB(pair[count-1][:3]), x-float32(left))
	}
	return alongRow(top).Mix(alongRow(min(top+1, height-1)), y-float32(top))
}

// digestOf tells one baked picture from another.
func digestOf(img textures.Image) string {
	sum := crc32.NewIEEE()
	width, height := img.Size()
	row := make([]textures.Color, width)
	levels := make([]byte, width)
	for y := range height {
		img.ReadRow(row, 0, y)
		for x, c := range row {
			levels[x] = byte(int(255 * (c[0] + 3*c[1] + 9*c[2])))
		}
		_, _ = sum.Write(levels)
	}
	return fmt.Sprintf("%x", sum.Sum32())
}
