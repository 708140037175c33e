package importers

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
	"patina/assets/raster"
	"patina/textures"
	"patina/textures/mips"
)

// largestMadeSide bounds the textures whose size an import chooses.
const largestMadeSide = 4096

// movedToNewUVs marks the name of a picture that was carried.
const movedToNewUVs = "moved to new UVs"

// transfer takes pictures from the UVs that a file had to one set of the
// document's model. The two models have the same triangles in the same order.
type transfer struct {
	before, after *assets.Model
	parts         []int
	set           int
	// moved marks a set that is not the one the file had.
	moved         bool
	width, height int
}

// isDirect reports whether an input already lies on the set.
func (t transfer) isDirect(in assets.Input) bool {
	differs := func(part int) bool { return !t.before.Parts[part].SharesUVs() }
	return !t.moved && (in.UVSet == t.set || !slices.ContainsFunc(t.parts, differs))
}

// tiles reports whether an input repeats over the parts, and so cannot have been baked from them.
func (t transfer) tiles(in assets.Input) bool {
	repeat := transformOf(in.Placement).Scale()
	return in.UVSet == 0 && uvArea(t.before, t.parts, 0)*mgl32.Abs(repeat[0]*repeat[1]) > 1 && (repeat != [2]float32{1, 1} || raster.Check(t.before, t.parts, 0).Outside > 0.5)
}

// carryKind says how texels change on their way to other UVs.
type carryKind int

const (
	carryData carryKind = iota
	carryNormal
	carryGreenDownNormal
)

func normalKind(greenDown bool) carryKind {
	if greenDown {
		return carryGreenDownNormal
	}
	return carryNormal
}

// carry returns an input that shows on the transfer's set what in shows on its own.
func (im *importer) carry(in assets.Input, t transfer, kind carryKind) assets.Input {
	if in.Image == nil || t.isDirect(in) {
		in.UVSet = t.set
		return in
	}
	read, place := t.fit(im.sampler(in), in), transformOf(in.Placement).Matrix()
	pixels := t.draw(func(p assets.Point) textures.Color {
		color := read.at(place.Mul3x1(t.before.UVAt(p, in.UVSet).Vec3(1)).Vec2())
		if kind != carryData {
			return turnNormal(color, t.after.FrameAt(p, t.set).Inv().Mul3(t.before.FrameAt(p, in.UVSet)), kind)
		}
		return color
	})
	in.Image = im.derive(in.Image, movedToNewUVs, pixels)
	in.UVSet, in.Placement = t.set, assets.Placement{}
	return in
}

func turnNormal(color textures.Color, turn mgl32.Mat3, kind carryKind) textures.Color {
	green := float32(1)
	if kind == carryGreenDownNormal {
		green = -1
	}
	n := assets.Unit(turn.Mul3x1(mgl32.Vec3{2*color[0] - 1, green * (2*color[1] - 1), 2*color[2] - 1}))
	return textures.Color{n[0]/2 + 0.5, green*n[1]/2 + 0.5, n[2]/2 + 0.5, color[3]}
}

// draw makes a padded picture of the parts on the transfer's set.
func (t transfer) draw(shade func(assets.Point) textures.Color) *textures.Bytes {
	out, covered := textures.New[uint8](t.width, t.height), make([]bool, t.width*t.height)
	raster.New(t.after, t.parts, t.set, t.width, t.height).Each(func(x, y int, p assets.Point) {
		out.WriteRow([]textures.Color{shade(p)}, x, y)
		covered[y*t.width+x] = true
	})
	textures.Pad(out, covered)
	return out
}

// fit shrinks an image that has many texels for each of the transfer's, which would alias.
func (t transfer) fit(s sampler, in assets.Input) sampler {
	repeat := transformOf(in.Placement).Scale()
	have := uvArea(t.before, t.parts, in.UVSet) * mgl32.Abs(repeat[0]*repeat[1]) * float32(s.Width*s.Height)
	shrink := math.Sqrt(float64(have / (uvArea(t.after, t.parts, t.set) * float32(t.width*t.height))))
	if shrink > 2 {
		s.Bytes = mips.Resize(s.Bytes, max(1, int(float64(s.Width)/shrink)), max(1, int(float64(s.Height)/shrink)), mips.Rules{}, s.wrap)
	}
	return s
}
