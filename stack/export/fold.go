package export

import (
	"context"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
	"patina/assets/raster"
	"patina/materials"
	"patina/stack"
	"patina/textures"
	"patina/textures/mips"
)

// bump is what a relief says at one point, in the object's tangent frame.
type bump struct {
	normal       mgl32.Vec3
	depth, alpha float32
}

// level is the stored value of no slope. It is not one half, or a flat map would lean.
const level = 128.0 / 255

func bumpOf(c textures.Color) bump {
	x, y := 2*(c[0]-level), 2*(c[1]-level)
	return bump{mgl32.Vec3{x, y, sqrt(max(1-x*x-y*y, 0))}, 1 - c[2], c[3]}
}

// fold puts the reliefs of an object's materials into its forms or its zones.
func fold[T textures.Sample](ctx context.Context, p *Plan, id stack.SheetID, t materials.Texture, into *textures.Buffer[T]) {
	doc, folded := p.Document, p.foldedInto(id, t)
	if folded == nil {
		return
	}
	apply := foldIntoForms[T]
	if t == materials.ZonesMap {
		apply = foldIntoZones[T]
	}
	parts, first := doc.PartsOf(id), folded[0]
	if p.reliefs[first].fate == merged && !slices.ContainsFunc(parts, func(part int) bool { return doc.Parts[part].Material != first }) {
		from := mips.Resize(p.paddedRelief(first), into.Width, into.Height, materials.ReliefMap.MipRules(), p.wrap(materialID(first)))
		textures.Bands(into.Height, func(top, bottom int) {
			row := make([]textures.Color, into.Width)
			for y := top; y < bottom && ctx.Err() == nil; y++ {
				from.ReadRow(row, 0, y)
				for x, c := range row {
					apply(into.At(x, y), bumpOf(c))
				}
			}
		})
		return
	}

	samplers := make([]*reliefSampler, len(doc.Materials))
	for _, material := range folded {
		samplers[material] = p.newReliefSampler(material, gridOf(into))
	}
	layout := raster.New(doc.Model, parts, int(materials.ObjectUV), into.Width, into.Height)
	textures.Parallel(layout.Count(), func(tile int) {
		if ctx.Err() != nil {
			return
		}
		on := facet{part: -1}
		layout.Within(layout.Bounds(tile), func(x, y int, at assets.Point) {
			if s := samplers[doc.Parts[at.Part].Material]; s != nil {
				if on.part != at.Part || on.triangle != at.Triangle {
					on = s.facetAt(at)
				}
				apply(into.At(x, y), s.bumpAt(at, on))
			}
		})
	})
}

func (p *Plan) paddedRelief(material int) *textures.Bytes {
	b := p.Materials[material][materials.ReliefMap].Join()
	p.pad(materialID(material), b)
	return b
}

// foldIntoForms turns the bump as the object's own normal is turned from flat: reoriented
// normal mapping (Barré-Brisebois and Hill, "Blending in Detail", 2012). Depths add.
func foldIntoForms[T textures.Sample](texel *[4]T, b bump) {
	scale := 1 / textures.FullScale[T]()
	x, y, z := 2*(float32(texel[0])*scale-level), 2*(float32(texel[1])*scale-level), 2*float32(texel[2])*scale-1
	length := sqrt(x*x + y*y + z*z)
	z += length
	along := (z*b.normal[2] - x*b.normal[0] - y*b.normal[1]) / max(z*length, 1e-6)
	x, y, z = x*along+b.normal[0], y*along+b.normal[1], z*along-b.normal[2]
	half := 0.5 / max(sqrt(x*x+y*y+z*z), 1e-6)
	*texel = [4]T{
		textures.Quantize[T](x*half + level), textures.Quantize[T](y*half + level), textures.Quantize[T](z*half + 0.5),
		textures.Quantize[T](float32(texel[3])*scale - b.depth),
	}
}

func foldIntoZones[T textures.Sample](texel *[4]T, b bump) {
	texel[3] = textures.Quantize[T](float32(texel[3]) / textures.FullScale[T]() * b.alpha)
}

func sqrt(v float32) float32 { return float32(math.Sqrt(float64(v))) }
