package importers

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
	"patina/assets/raster"
	"patina/materials"
	"patina/textures"
	"patina/textures/mips"
)

// The indices of a vertex's UVs.
const (
	materialSet = int(materials.MaterialUV)
	objectSet   = int(materials.ObjectUV)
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
	if in.UVSet != materialSet {
		return false
	}
	copies := raster.UVArea(t.before, t.parts, materialSet) * mgl32.Abs(repeat[0]*repeat[1])
	return copies > 1 && (repeat != [2]float32{1, 1} || raster.Check(t.before, t.parts, materialSet).Outside > 0.5)
}

// carryKind says how texels change on their way to other UVs. For a normal it is the sign of green.
type carryKind int

const (
	carryData            carryKind = 0
	carryNormal          carryKind = 1
	carryGreenDownNormal carryKind = -1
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
	wrap := in.Placement.Wrap
	reader := raster.Reader{
		Chain: mips.Chain(im.bytes(in), mips.Rules{}), Model: t.before, Set: in.UVSet, Into: t.layout(),
		Place: transformOf(in.Placement).Matrix(), Wrap: [2]bool{wrap[0] != assets.Clamp, wrap[1] != assets.Clamp},
	}
	green := float32(kind)
	pixels := im.draw(reader.Into, func(run *raster.Run) {
		reader.Read(run)
		if kind == carryData {
			return
		}
		for i, c := range run.Colors {
			n := textures.DecodeNormal(c[0], c[1], c[2])
			run.Colors[i] = textures.Color{n.X, green * n.Y, n.Z, c[3]}
		}
		reader.Turn(run)
		for i, n := range run.Colors {
			r, g, b := textures.Normal{X: n[0], Y: green * n[1], Z: n[2]}.Encode()
			run.Colors[i] = textures.Color{r, g, b, n[3]}
		}
	})
	in.Image = im.derive(in.Image, movedToNewUVs, pixels)
	in.UVSet = t.set
	in.Placement = assets.Placement{}
	return in
}

func (t transfer) layout() *raster.Layout {
	return raster.New(t.after, t.parts, t.set, t.width, t.height)
}

// draw makes a padded picture of a layout.
func (im *importer) draw(layout *raster.Layout, shade func(*raster.Run)) *textures.Bytes {
	out := layout.Draw(im.ctx, shade)
	textures.Pad(out, layout.Coverage())
	return out
}
