package viewport

import (
	"image"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets/shapes"
	"patina/materials"
	"patina/viewport/gpu"
)

func TestShadowsFallOnTheModelFromContactAndPassThroughHoles(t *testing.T) {
	for _, holes := range []materials.Channel{materials.Alpha, materials.ReliefAlpha} {
		r := newRig(t, card(mgl32.Vec3{}), floor())
		r.sunOnly(180, 45)
		r.fill(1, materials.Albedo, 1)
		r.halves(0, holes, 1, 0)
		r.look(0, 60)
		r.Camera = r.Camera.Zoom(3)
		p := r.shoot(4)
		r.expect("the shadow", p.at(mgl32.Vec3{-0.25, 0, 0.5}), grey(0))
		r.expect("the shadow at the card's foot", p.at(mgl32.Vec3{-0.25, 0, 0.03}), grey(0))
		r.expect("the light through the hole", p.at(mgl32.Vec3{0.25, 0, 0.5}), grey(0.707))
		r.expect("the floor seen through the hole", p.at(right), grey(0.707))
		r.doc.Stage.Shadows = false
		r.expect("with shadows off", r.shoot(1).at(mgl32.Vec3{-0.25, 0, 0.5}), grey(0.707))
	}
}

func TestAGlancingSunLeavesNoHatching(t *testing.T) {
	r := newRig(t, floor())
	r.fill(0, materials.Albedo, 1)
	r.look(0, 90)
	for _, elevation := range []float32{2, 8, 30, 70} {
		r.sunOnly(33, elevation)
		lit, _ := sincos(elevation)
		for _, samples := range []int{1, 6} {
			r.expect("the darkest pixel", grey(slices.Min(r.shoot(samples).middle())), grey(lit))
		}
	}
}

func TestTheGroundCatchesShadowAndAWideSunSoftensIt(t *testing.T) {
	r := newRig(t, card(mgl32.Vec3{}))
	r.sunOnly(180, 45)
	r.doc.Stage.GroundColor = grey(1)
	r.doc.Stage.Ground = true
	r.look(0, 60)
	r.Camera = r.Camera.Zoom(0.3)
	inside, outside := mgl32.Vec3{0.4, 0, 0.7}, mgl32.Vec3{0.6, 0, 0.7}
	if p := r.shoot(1); p.at(inside)[1] > 0.01 || p.at(outside)[1] < 0.4 {
		t.Errorf("the ground is %v in the shadow and %v beside it", p.at(inside), p.at(outside))
	}
	r.doc.Stage.Sun.Diameter = 30
	if p := r.shoot(16); p.at(inside)[1] < 0.05 || p.at(inside)[1] > 0.4 {
		t.Errorf("under a wide sun the shadow's rim is %v", p.at(inside))
	}
}

func TestTheGroundDarkensWhereTheModelHidesTheSky(t *testing.T) {
	r := newRig(t, card(mgl32.Vec3{}))
	r.look(0, 60)
	r.Camera = r.Camera.Zoom(0.5)
	foot := mgl32.Vec3{0, 0, 0.06}
	open := r.shoot(1).at(foot)[1]
	r.doc.Stage.Ground = true
	if share := r.shoot(1).at(foot)[1] / open; share < 0.4 || share > 0.75 {
		t.Errorf("at a wall's foot the ground keeps %g of the sky, want a little over half", share)
	}
}

func TestExposureToneMapAndBloom(t *testing.T) {
	r := newRig(t, card(mgl32.Vec3{}))
	r.sunOnly(180, 0)
	r.Camera = r.Camera.Zoom(0.4)
	r.color(0, materials.Emission, materials.RGB{0.5, 0.25, 0.125})
	r.doc.Stage.Exposure = 1
	r.expect("a stop more", r.shoot(1).at(centre), materials.RGB{1, 0.5, 0.25})
	r.doc.Stage.Exposure = 0
	r.doc.Stage.ToneMap = true
	r.expect("a plain colour, tone mapped", r.shoot(1).at(centre), materials.RGB{0.5, 0.25, 0.125})

	r.doc.Materials[0].EmissionMax = 8
	p := r.shoot(1)
	beside := mgl32.Vec3{0.65, 0.5, 0}
	if c := p.at(centre); c[0] > 0.995 || mgl32.Abs((c[1]-c[2])/(c[0]-c[2])-1.0/3) > 0.02 {
		t.Errorf("a bright orange was clipped or changed hue: %v", c)
	}
	r.expect("beside the lamp with no bloom", p.at(beside), grey(0))
	r.doc.Stage.Bloom = 0.04
	r.doc.Stage.ToneMap = false
	for _, samples := range []int{1, 3} {
		if glow := r.shoot(samples).at(beside); glow[0] < 0.02 || glow[2] > glow[0]/2 {
			t.Errorf("the glow beside an orange lamp is %v", glow)
		}
	}
	r.doc.Materials[0].EmissionMax = 1
	r.expect("a plain colour with bloom on", r.shoot(1).at(centre), materials.RGB{0.5, 0.25, 0.125})
}

func TestToneMappingLeavesColoursBelowTheHighlightsAlone(t *testing.T) {
	for _, color := range [][3]uint8{{130, 13, 13}, {85, 88, 47}, {10, 10, 10}, {220, 200, 30}} {
		for _, purity := range []float32{0, 0.5, 1} {
			r := newRig(t, card(mgl32.Vec3{}))
			r.color(0, materials.Albedo, materials.FromSRGB(color[0], color[1], color[2]))
			r.fill(0, materials.Purity, purity)
			want := r.shoot(1).at(centre)
			r.doc.Stage.ToneMap = true
			r.expect("a tone-mapped colour", r.shoot(1).at(centre), want)
		}
	}
}

func TestObscuranceDarkensCornersOnly(t *testing.T) {
	r := newRig(t, card(mgl32.Vec3{}), floor())
	r.look(0, 40)
	r.Camera = r.Camera.Zoom(2.5)
	corner := mgl32.Vec3{0, 0, 0.05}
	r.expect("the corner by default", r.shoot(1).at(corner), grey(0.5))
	r.doc.Stage.Obscurance = true
	p := r.shoot(2)
	r.expect("the open floor", p.at(mgl32.Vec3{0.6, 0, 0.9}), grey(0.5))
	if got := p.at(corner)[1]; got > 0.42 || got < 0.15 {
		t.Errorf("the corner is %g against 0.5 in the open", got)
	}
}

func TestEveryEffectAtOnceFitsTheTexturesThatOpenGLPromises(t *testing.T) {
	r := newRig(t, card(mgl32.Vec3{}))
	stage := &r.doc.Stage
	stage.Shadows = true
	stage.Obscurance = true
	stage.Plane.On = true
	stage.Plane.Material = 0
	r.expect("the card", r.shoot(1).at(onCard(0.5, 0.5)), grey(0.5))
}

func TestBestFitNormalsAreFourTimesNearerThanPlainOnes(t *testing.T) {
	r := newRig(t, shapes.Sphere())
	r.doc.Stage.Obscurance = true
	r.look(31, 17)
	r.shoot(1)
	stored, exact := make([]uint8, 4*128*128), make([]float32, 4*128*128)
	r.renderer().onThread(func() {
		p := r.renderer().pipeline
		gpu.Read(p.obscurance.normals, stored)
		// The same pass into floats gives the directions before they are rounded.
		var floats obscurance
		floats.bestFit = p.obscurance.bestFit
		floats.normals = p.device.NewTarget(image.Pt(128, 128), gpu.Floats)
		floats.drawNormals(p, p.accumulator.frame)
		gpu.Read(floats.normals, exact)
		floats.normals.Free()
	})
	decode := func(b [3]uint8) mgl32.Vec3 {
		return mgl32.Vec3{float32(b[0]) - 128, float32(b[1]) - 128, float32(b[2]) - 128}.Normalize()
	}
	var fitted, plain float32
	for y := 28; y < 100; y++ {
		for i := 4 * (128*y + 28); i < 4*(128*y+100); i += 4 {
			normal := mgl32.Vec3(exact[i:]).Mul(255).Sub(mgl32.Vec3{128, 128, 128}).Normalize()
			var rounded [3]uint8
			for axis, v := range normal {
				rounded[axis] = uint8(math.Round(float64(128 + 127*v)))
			}
			fitted += decode([3]uint8(stored[i:])).Sub(normal).Len()
			plain += decode(rounded).Sub(normal).Len()
		}
	}
	t.Logf("the mean error is %.1f times smaller", plain/fitted)
	if !(plain > 4*fitted) {
		t.Fail()
	}
}
