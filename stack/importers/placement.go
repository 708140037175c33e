package importers

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
	"patina/materials"
	"patina/textures"
)

func transformOf(p assets.Placement) materials.Transform {
	t := materials.Transform{Repeat: p.Repeat, Rotation: p.Degrees, Offset: p.Offset}
	if t.Scale() == [2]float32{1, 1} {
		t.Repeat = [2]float32{}
	}
	return t
}

// coarsest returns the placement that repeats least among textured inputs. The
// sheet takes it, and the others repeat within the sheet.
func coarsest(inputs []*assets.Input) (placement assets.Placement, found bool) {
	repeats := func(p assets.Placement) float32 { return mgl32.Abs(transformOf(p).Matrix().Det()) }
	for _, in := range inputs {
		if in.Image != nil && (!found || repeats(in.Placement) < repeats(placement)) {
			placement = in.Placement
			found = true
		}
	}
	return placement, found
}

// within returns what is left of a transform on a sheet that has its own.
func within(sheet, whole materials.Transform) materials.Transform {
	if sheet == whole {
		return materials.Transform{}
	}
	if sheet == (materials.Transform{}) {
		return whole
	}
	return decompose(whole.Matrix().Mul3(sheet.Matrix().Inv()))
}

// decompose inverts Transform.Matrix, leaving out any shear.
func decompose(m mgl32.Mat3) materials.Transform {
	across := m.Col(0).Vec2().Len()
	if !(across > 0 && across < mgl32.InfPos) {
		return materials.Transform{}
	}
	return materials.Transform{
		Repeat:   [2]float32{across, m.Det() / across},
		Rotation: mgl32.RadToDeg(float32(math.Atan2(float64(-m[1]), float64(m[0])))),
		Offset:   [2]float32{m[6], m[7]},
	}
}

// isSeamless reports whether a picture so placed still meets itself at a sheet's edges.
func isSeamless(t materials.Transform) bool {
	for _, v := range t.Matrix().Mat2() {
		if mgl32.Abs(v-float32(math.Round(float64(v)))) > 1e-3 {
			return false
		}
	}
	return true
}

// turnSlopesBack undoes beforehand the turn that the stack will give a normal map with its picture.
func (im *importer) turnSlopesBack(s *assets.SourceMaterial) {
	turn := transformOf(s.Normal.Placement).SlopeTurn()
	if !s.SlopesStay || s.Normal.Image == nil || turn == mgl32.Ident2() {
		return
	}
	normals := *im.bytes(s.Normal)
	normals.Pix = slices.Clone(normals.Pix)
	materials.TurnSlopes(&normals, turn.Transpose())
	s.Normal.Image = im.derive(s.Normal.Image, "slopes turned", &normals)
}

// unmirror replaces each image that repeats mirrored by one that holds it and its reflection.
func (im *importer) unmirror(s *assets.SourceMaterial) {
	for _, in := range s.Inputs() {
		if in.Image == nil {
			continue
		}
		img := im.pictures[in.Image].Image
		width, height := img.Size()
		copies := [2]int{1, 1}
		for axis, wrap := range in.Placement.Wrap {
			if wrap == assets.Mirror {
				copies[axis] = 2
				in.Placement.Wrap[axis] = assets.Repeat
			}
		}
		if copies == [2]int{1, 1} || textures.CheckSize(copies[0]*width, copies[1]*height) != nil {
			continue
		}
		t := decompose(mgl32.Scale2D(1/float32(copies[0]), 1/float32(copies[1])).Mul3(transformOf(in.Placement).Matrix()))
		in.Placement.Repeat = t.Repeat
		in.Placement.Degrees = t.Rotation
		in.Placement.Offset = t.Offset
		in.Image = im.derive(in.Image, "mirrored", mirror(textures.Convert[uint8](img), copies))
	}
}

func mirror(src *textures.Bytes, copies [2]int) *textures.Bytes {
	out := textures.New[uint8](copies[0]*src.Width, copies[1]*src.Height)
	for y := range out.Height {
		for x := range out.Width {
			*out.At(x, y) = *src.At(min(x, 2*src.Width-1-x), min(y, 2*src.Height-1-y))
		}
	}
	return out
}
