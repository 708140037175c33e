package viewport

import (
	"image"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"patina/materials"
	"patina/textures"
)

func TestEveryChannelShowsItsStoredValues(t *testing.T) {
	for c := range materials.ChannelCount {
		r := newRig(t, card(mgl32.Vec3{}))
		r.doc.Stage.ToneMap = true
		r.doc.Stage.Exposure = 2
		r.color(0, c, materials.RGB{0.2, 0.4, 0.9})
		texel := r.Composite.OfPart(0, c.Info().Texture).At(0, 0)
		for component := range c.Info().Stored {
			r.View = View{Mode: OneChannel, Channel: c, Component: component + 1}
			if got, want := r.shoot(2).RGBAAt(64, 64).G, texel[c.Info().First+component]; got != want {
				t.Errorf("component %d of %s shows %d, but holds %d", component, c, got, want)
			}
		}
	}
}

func TestThresholdCheckerFindingsAndWireframe(t *testing.T) {
	r := newRig(t, card(mgl32.Vec3{}))
	r.halves(0, materials.Ageing, 1, 0)
	r.View.Mode = WearThreshold
	if p := r.shoot(1); p.at(left)[1] > 0.002 || p.at(right)[1] < textures.ToLinear(0.24) {
		t.Errorf("the threshold is %v under full Ageing and %v under none", p.at(left), p.at(right))
	}

	r.View.Mode = UVChecker
	if p := r.shoot(1); p.at(onCard(17.0/32, 15.0/32))[2] < 2*p.at(onCard(15.0/32, 15.0/32))[2] {
		t.Error("neighbouring squares of the checker look alike")
	}

	r.View.Mode = Validation
	marks := textures.New[uint8](64, 64)
	for i := range 64 * 32 {
		*marks.At(i%32, i/32) = [4]uint8{255, 0, 0, 255}
	}
	purple := textures.Solid(1, 1, [4]uint8{128, 0, 255, 255})
	r.Overlay = Overlay{{}: textures.Cut(marks), {Set: materials.ObjectUV}: textures.Cut(purple)}
	p := r.shoot(1)
	r.expect("an impossible and unlikely texel", p.at(left), red)
	r.expect("an unlikely texel", p.at(right), materials.FromSRGB(128, 0, 255))

	r.View.Mode = Shaded
	r.Wireframe = true
	if greens := r.shoot(1).middle(); slices.Min(greens) > 0.47 || slices.Max(greens) < 0.49 {
		t.Errorf("across a wireframe the card runs from %g to %g", slices.Min(greens), slices.Max(greens))
	}
}

func TestTheSheetViewShowsTexelsMipsAndUVsBesideTheModel(t *testing.T) {
	r := newRig(t, card(mgl32.Vec3{}))
	r.halves(0, materials.Albedo, 0, 1)
	r.Size = image.Pt(256, 128)
	r.Layout = Split
	at := func(p photo, u, v float32) materials.RGB {
		pixel := r.SheetPixel(mgl32.Vec2{u, v})
		return p.pixel(int(pixel.X()), int(pixel.Y()))
	}
	p := r.shoot(1)
	r.expect("the model's right half", p.pixel(90, 64), grey(1))
	r.expect("the texture's left half", at(p, 0.48, 0.2), grey(0))
	r.expect("the texture's right half", at(p, 0.52, 0.2), grey(1))

	r.Sheet.UVs = true
	if lined := r.shoot(1); slices.Equal(lined.Pix, p.Pix) {
		t.Error("the UV overlay drew nothing")
	}
	held := r.SheetPixel(mgl32.Vec2{0.5, 0.2})
	r.Sheet = r.ZoomSheet(20, held)
	if moved := r.SheetPixel(mgl32.Vec2{0.5, 0.2}).Sub(held).Len(); moved > 0.01 {
		t.Errorf("zooming moved the point under the pointer by %g pixels", moved)
	}
	r.expect("a magnified texel", at(r.shoot(1), 0.498, 0.2), grey(0))
	r.Layout, r.Sheet.Mip = SheetOnly, 6
	r.expect("the last mip", at(r.shoot(1), 0.498, 0.2), grey(0.5))
}

func TestSamplesSmoothAnEdge(t *testing.T) {
	r := newRig(t, moved(card(mgl32.Vec3{}), mgl32.HomogRotate3DZ(0.3)))
	r.sunOnly(0, 0)
	r.fill(0, materials.Albedo, 1)
	between := func(p photo) (count int) {
		for i := 1; i < len(p.Pix); i += 4 {
			count += int(textures.OneIf(p.Pix[i] > 30 && p.Pix[i] < 240))
		}
		return count
	}
	if one, many := between(r.shoot(1)), between(r.shoot(16)); one > 0 || many < 200 {
		t.Errorf("%d pixels are part covered after one sample, and %d after 16", one, many)
	}
}

func TestAHighlightTintsOnlyItsPart(t *testing.T) {
	r := newRig(t, card(mgl32.Vec3{}), card(mgl32.Vec3{1, 0, 0}))
	r.Highlight = Highlight{Part: 1, Amount: 1}
	p := r.shoot(1)
	r.expect("the other part", p.at(centre), grey(0.5))
	r.expect("the chosen part", p.at(mgl32.Vec3{1, 0.5, 0}), materials.RGB{0.28, 0.55, 0.52})
}
