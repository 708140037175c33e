package bake

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
)

// cage holds, for each corner of each part, the way from the model to the artist's inflated copy of it.
type cage [][]mgl32.Vec3

func (c cage) has(at assets.Point) bool { return c != nil && c[at.Part] != nil }

func (c cage) offset(at assets.Point) mgl32.Vec3 {
	corners := c[at.Part][3*at.Triangle:]
	return corners[0].Mul(1 - at.B - at.C).Add(corners[1].Mul(at.B)).Add(corners[2].Mul(at.C))
}

// cageOf returns nil for no scene. The scene's parts must be those of the model, in any order.
func cageOf(model *assets.Model, parts []int, scene *assets.Scene) (cage, error) {
	if scene == nil {
		return nil, nil
	}
	unused := scene.Model().Parts
	c := make(cage, len(model.Parts))
	for _, i := range parts {
		part := &model.Parts[i]
		centre := part.Bounds().Centre()
		best, nearest := -1, mgl32.InfPos
		for other := range unused {
			if len(unused[other].Indices) != len(part.Indices) {
				continue
			}
			if gap := unused[other].Bounds().Centre().Sub(centre).Len(); gap < nearest {
				best, nearest = other, gap
			}
		}
		if best < 0 {
			return nil, fmt.Errorf("the cage has no part with the %d triangles of %q: make it by inflating a copy of the model",
				len(part.Indices)/3, part.Name)
		}
		c[i] = offsetsTo(part, &unused[best])
		unused = slices.Delete(unused, best, best+1)
	}
	return c, nil
}

// offsetsTo pairs corners by their order. Inflating may change how a quad is cut into
// triangles, so a point whose corners then disagree takes the nearest of them.
func offsetsTo(part, inflated *assets.Part) []mgl32.Vec3 {
	shortest := map[mgl32.Vec3]mgl32.Vec3{}
	for corner, index := range part.Indices {
		from := part.Vertices[index].Position
		way := inflated.Vertices[inflated.Indices[corner]].Position.Sub(from)
		if other, seen := shortest[from]; !seen || way.LenSqr() < other.LenSqr() {
			shortest[from] = way
		}
	}
	offsets := make([]mgl32.Vec3, len(part.Indices))
	for corner, index := range part.Indices {
		offsets[corner] = shortest[part.Vertices[index].Position]
	}
	return offsets
}
