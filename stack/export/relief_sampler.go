package export

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
	"patina/materials"
	"patina/textures"
	"patina/textures/mips"
)

// reliefSampler reads a material's relief for the texels of an object texture, filtered as a GPU would.
type reliefSampler struct {
	model *assets.Model
	chain []*textures.Bytes
	wrap  [2]bool
	place mgl32.Mat3
	// turn takes a normal's x and y from the picture's axes to those of the material UVs.
	turn mgl32.Mat2
	into textures.Grid
}

func (p *Plan) newReliefSampler(material int, into textures.Grid) *reliefSampler {
	place := p.Document.Materials[material].ReliefTiling.Matrix()
	// Green points up the picture and V points down it, hence the signs.
	alongU, alongV := mgl32.Vec2{place[0], -place[1]}.Normalize(), mgl32.Vec2{-place[3], place[4]}.Normalize()
	return &reliefSampler{
		model: p.Document.Model, chain: mips.Chain(p.paddedRelief(material), materials.ReliefMap.MipRules()),
		wrap: p.wrap(materialID(material)), place: place, turn: mgl32.Mat2FromRows(alongU, alongV), into: into,
	}
}

// facet is what stays the same across one triangle.
type facet struct {
	part, triangle int32
	// level is the mip whose texels are the size of the object's.
	level float32
	// width is the relief's, in widths of the object texture. Parallax depth is counted in those.
	width float32
}

func (s *reliefSampler) facetAt(at assets.Point) facet {
	f, part := facet{part: at.Part, triangle: at.Triangle, width: 1}, &s.model.Parts[at.Part]
	repeats := mgl32.Abs(s.place.Det() * part.UVArea(int(at.Triangle), 0) / part.UVArea(int(at.Triangle), 1))
	if repeats > 0 && repeats < mgl32.InfPos {
		texels := repeats * float32(s.chain[0].Width*s.chain[0].Height) / float32(s.into.Width*s.into.Height)
		f.level = mgl32.Clamp(float32(math.Log2(float64(texels)))/2, 0, float32(len(s.chain)-1))
		f.width = 1 / sqrt(repeats)
	}
	return f
}

func (s *reliefSampler) bumpAt(at assets.Point, on facet) bump {
	uv := s.place.Mul3x1(s.model.UVAt(at, int(materials.MaterialUV)).Vec3(1)).Vec2()
	level, toNext := splitFloor(on.level)
	var c textures.Color
	s.addBilinear(&c, s.chain[level], uv, 1-toNext)
	if toNext > 0 {
		s.addBilinear(&c, s.chain[level+1], uv, toNext)
	}
	b := bumpOf(c)
	b.depth *= on.width

	inModel := s.model.FrameAt(at, int(materials.MaterialUV)).Mul3x1(s.turn.Mul2x1(b.normal.Vec2()).Vec3(b.normal[2]))
	if b.normal = assets.Unit(s.model.FrameAt(at, int(materials.ObjectUV)).Inv().Mul3x1(inModel)); b.normal == (mgl32.Vec3{}) {
		b.normal[2] = 1
	}
	return b
}

func (s *reliefSampler) addBilinear(sum *textures.Color, b *textures.Bytes, uv mgl32.Vec2, weight float32) {
	left, right, across := neighbours(uv[0], b.Width, s.wrap[0])
	top, bottom, down := neighbours(uv[1], b.Height, s.wrap[1])
	p, q, r, t := b.At(left, top), b.At(right, top), b.At(left, bottom), b.At(right, bottom)
	for c := range sum {
		upper, lower := textures.Mix(float32(p[c]), float32(q[c]), across), textures.Mix(float32(r[c]), float32(t[c]), across)
		sum[c] += textures.Mix(upper, lower, down) * weight * (1.0 / 255)
	}
}

// neighbours returns the texels either side of a coordinate, and how far it lies toward the second.
func neighbours(at float32, size int, wrap bool) (first, second int, along float32) {
	if wrap {
		_, at = splitFloor(at)
	}
	first, along = splitFloor(textures.Saturate(at)*float32(size) - 0.5)
	if wrap && (first < 0 || first == size-1) {
		return size - 1, 0, along
	}
	return max(first, 0), min(first+1, size-1), along
}

func splitFloor(v float32) (whole int, fraction float32) {
	floor := float32(math.Floor(float64(v)))
	return int(floor), v - floor
}
