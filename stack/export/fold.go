package export

import (
	"context"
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
	return bump{mgl32.Vec3{x, y, zOf(x, y)}, 1 - c[2], c[3]}
}

func zOf(x, y float32) float32 { return textures.Sqrt(max(1-x*x-y*y, 0)) }

// fold puts the reliefs of an object's materials into its forms or its zones.
func fold[T textures.Sample](ctx context.Context, p *Plan, id stack.SheetID, t materials.Texture, into *textures.Buffer[T]) {
	folded, apply := p.foldedInto(id, t), foldIntoForms[T]
	if folded == nil {
		return
	}
	if t == materials.ZonesMap {
		apply = foldIntoZones[T]
	}
	visit := func(x, y int, b bump) { apply(into.At(x, y), b) }
	wearsAnother := func(part int) bool { return p.Document.Parts[part].Material != folded[0] }
	if p.reliefs[folded[0]].fate == merged && !slices.ContainsFunc(p.Document.PartsOf(id), wearsAnother) {
		p.eachAlignedBump(ctx, folded[0], into.Grid(), visit)
	} else {
		p.eachResampledBump(ctx, id, folded, into.Grid(), visit)
	}
}

// eachAlignedBump visits every texel of an object texture that has the same UVs as one relief.
func (p *Plan) eachAlignedBump(ctx context.Context, material int, size textures.Grid, visit func(x, y int, b bump)) {
	from := mips.Resize(p.padded(material, materials.ReliefMap), size.Width, size.Height, materials.ReliefMap.MipRules(), p.wrap(stack.MaterialID(material)))
	textures.Bands(size.Height, func(top, bottom int) {
		row := make([]textures.Color, size.Width)
		for y := top; y < bottom && ctx.Err() == nil; y++ {
			from.ReadRow(row, 0, y)
			for x, c := range row {
				visit(x, y, bumpOf(c))
			}
		}
	})
}

// eachResampledBump visits the texels of an object texture that show any of some materials.
func (p *Plan) eachResampledBump(ctx context.Context, id stack.SheetID, folded []int, size textures.Grid, visit func(x, y int, b bump)) {
	doc := p.Document
	layout := raster.New(doc.Model, doc.PartsOf(id), int(materials.ObjectUV), size.Width, size.Height)
	readers := make([]*raster.Reader, len(doc.Materials))
	for _, material := range folded {
		readers[material] = p.reader(material, materials.ReliefMap, layout)
	}
	layout.Each(func(x, y int, at assets.Point) {
		r := readers[doc.Parts[at.Part].Material]
		if r == nil || ctx.Err() != nil {
			return
		}
		var stored textures.Color
		spot := r.Find(at)
		r.Read(&stored, spot)
		b := bumpOf(stored)
		b.normal = r.Turn(at, b.normal)
		// Parallax counts depth in widths of the texture that holds it.
		if spot.Repeats > 0 {
			b.depth /= textures.Sqrt(spot.Repeats)
		}
		visit(x, y, b)
	})
}

// foldIntoForms turns the bump as the object's own normal is turned from flat: reoriented
// normal mapping (Barré-Brisebois and Hill, "Blending in Detail", 2012). Depths add.
func foldIntoForms[T textures.Sample](texel *[4]T, b bump) {
	scale := 1 / textures.FullScale[T]()
	x, y, z := 2*(float32(texel[0])*scale-level), 2*(float32(texel[1])*scale-level), 2*float32(texel[2])*scale-1
	length := textures.Sqrt(x*x + y*y + z*z)
	z += length
	along := (z*b.normal[2] - x*b.normal[0] - y*b.normal[1]) / max(z*length, 1e-6)
	x, y, z = x*along+b.normal[0], y*along+b.normal[1], z*along-b.normal[2]
	half := 0.5 / max(textures.Sqrt(x*x+y*y+z*z), 1e-6)
	*texel = [4]T{
		textures.Quantize[T](x*half + level), textures.Quantize[T](y*half + level), textures.Quantize[T](z*half + 0.5),
		textures.Quantize[T](float32(texel[3])*scale - b.depth),
	}
}

func foldIntoZones[T textures.Sample](texel *[4]T, b bump) {
	texel[3] = textures.Quantize[T](float32(texel[3]) / textures.FullScale[T]() * b.alpha)
}
