package viewport

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets/shapes"
	"patina/materials"
	"patina/presets"
	"patina/textures"
	"patina/textures/noise"
)

func TestWhiteVanishesInAWhiteFurnace(t *testing.T) {
	r := newRig(t, shapes.Sphere())
	r.doc.Stage.Exposure = -1 // so that too much light would show, and not clip
	r.fill(0, materials.Albedo, 1)
	for _, optics := range [][4]float32{{0, 0, 0, 0}, {0, 1, 0.125, 1}, {1, 1, 0.125, 0.5}, {0.5, 0.5, 0.6, 0.9}} {
		for i, c := range materials.OpticsMap.Channels() {
			r.fill(0, c, optics[i])
		}
		p := r.shoot(1)
		for x := 16; x < 112; x += 8 {
			r.expect("the white ball", p.pixel(x, 64), grey(0.5))
		}
	}
}

func TestWearCoversItsShareWithASmoothEdgeAndFollowsTheTwin(t *testing.T) {
	r := newRig(t, card(mgl32.Vec3{}))
	r.fill(0, materials.Albedo, 1)
	r.doc.Materials[0].Decayed = materials.Swatch{Cover: 1}
	r.doc.Materials[0].WearScale = 0.25
	if mean, _ := meanAndSpread(r.shoot(1).middle()); mean < 0.99 {
		t.Errorf("peak shows wear: its mean is %g", mean)
	}
	threshold := func(at mgl32.Vec3) float32 {
		return materials.WearThreshold(materials.Triplanar(noise.Detail(), 3, at.Mul(0.25), mgl32.Vec3{0, 0, 1}), 1, 0, false)
	}
	r.Items[0].Condition.Wear = threshold(centre)
	p := r.shoot(1)
	var partial, worn int
	for _, v := range p.middle() {
		partial, worn = partial+int(textures.OneIf(v > 0.05 && v < 0.95)), worn+int(textures.OneIf(v <= 0.05))
	}
	if partial < 20 || partial > 800 || worn < 200 {
		t.Errorf("of 4,096 pixels %d are worn and %d are on an edge; want a crisp but not a jagged one", worn, partial)
	}
	for i := range 400 {
		at := onCard(float32(i%20)/22+0.05, float32(i/20)/22+0.05)
		if gap := threshold(at) - r.Items[0].Condition.Wear; mgl32.Abs(gap) > 0.1 {
			r.expect("wear", p.at(at), grey(textures.OneIf(gap > 0)))
		}
	}
}

func TestWearIgnoresUVSeams(t *testing.T) {
	whole, cut := newRig(t, card(mgl32.Vec3{})), newRig(t, card(mgl32.Vec3{}))
	for i := range cut.doc.Model.Parts[0].Vertices {
		uv := &cut.doc.Model.Parts[0].Vertices[i].UV
		uv[0], uv[1] = uv[0].Mul(3), uv[1].Mul(0.3)
	}
	whole.Items[0].Condition.Wear, cut.Items[0].Condition.Wear = 0.7, 0.7
	a, b := whole.shoot(1).middle(), cut.shoot(1).middle()
	for i := range a {
		whole.expect("wear on other UVs", grey(b[i]), grey(a[i]))
	}
	if _, spread := meanAndSpread(a); spread < 0.05 {
		t.Error("there is no wear to compare")
	}
}

func TestBothNormalMapsTiltTowardGreenUpAndRedRight(t *testing.T) {
	for _, c := range []materials.Channel{materials.Normal, materials.ReliefNormal} {
		r := newRig(t, card(mgl32.Vec3{}))
		r.fill(0, materials.Albedo, 1)
		r.color(0, c, materials.RGB{0.5, 0.5 + 0.25, 0.5 + 0.433})
		r.sunOnly(0, 60)
		r.expect(c.String()+" tilted 30° up, under a sun at 60°", r.shoot(1).at(centre), grey(0.866))
		r.color(0, c, materials.RGB{0.5 + 0.25, 0.5, 0.5 + 0.433})
		r.sunOnly(60, 0)
		r.expect(c.String()+" tilted 30° right", r.shoot(1).at(centre), grey(0.866))
	}
}

func TestReliefTurnsWithItsTiling(t *testing.T) {
	r := newRig(t, card(mgl32.Vec3{}))
	r.fill(0, materials.Albedo, 1)
	r.color(0, materials.ReliefNormal, materials.RGB{0.75, 0.5, 0.933})
	// Turned so, the texture's U grows down the card, and so its red points down.
	r.doc.Materials[0].ReliefTiling.Rotation = 90
	r.sunOnly(0, -60)
	r.expect("the turned relief", r.shoot(1).at(centre), grey(0.866))
}

func TestParallaxSinksTheTextureByItsDepth(t *testing.T) {
	for _, c := range []materials.Channel{materials.Height, materials.ReliefHeight} {
		r := newRig(t, card(mgl32.Vec3{}))
		r.halves(0, materials.Albedo, 0, 1)
		r.fill(0, c, 0.5)
		r.doc.Materials[0].ParallaxDepth = 0.4
		r.look(45, 0)
		p := r.shoot(1)
		r.expect(c.String()+": left of the sunken edge", p.at(mgl32.Vec3{-0.04, 0.5, -0.2}), grey(0))
		r.expect(c.String()+": right of the sunken edge", p.at(mgl32.Vec3{0.04, 0.5, -0.2}), grey(1))
	}
}

func TestDetailSpecklesOcclusionOrShineButNotBetween(t *testing.T) {
	r := newRig(t, card(mgl32.Vec3{}))
	r.doc.Materials[0].DetailGain = 1
	r.Camera = r.Camera.Zoom(40)
	spreadAt := func(mod float32) float32 {
		r.fill(0, materials.DetailMod, mod)
		mean, spread := meanAndSpread(r.shoot(1).middle())
		return spread / mean
	}
	r.fill(0, materials.Occlusion, 0.6)
	if speckled, plain := spreadAt(0), spreadAt(0.502); speckled < 0.1 || plain > 0.02 {
		t.Errorf("ambient light varies by %g at 0 and by %g at one half", speckled, plain)
	}
	r.sunOnly(20, 0)
	r.fill(0, materials.MSpec, 1)
	r.fill(0, materials.Smoothness, 0.9)
	if speckled, plain := spreadAt(1), spreadAt(0.502); speckled < plain+0.1 {
		t.Errorf("a highlight varies by %g at 1 and by %g at one half", speckled, plain)
	}
}

func TestFilmHasColourAndFadesWhereItWouldShimmer(t *testing.T) {
	r := newRig(t, card(mgl32.Vec3{}))
	for _, c := range []materials.Channel{materials.MSpec, materials.Purity, materials.AgedColor, materials.Ageing} {
		r.fill(0, c, 1)
	}
	r.doc.Materials[0].FilmMicrons = 0.25
	if c := r.shoot(1).at(centre); slices.Max(c[:])-slices.Min(c[:]) < 0.1 {
		t.Errorf("a thin film is grey: %v", c)
	}
	r.doc.Materials[0].FilmMicrons = 40
	r.paint(0, materials.Ageing, func(u, _ float32) materials.RGB { return grey(u) })
	if _, spread := meanAndSpread(r.shoot(1).middle()); spread > 0.01 {
		t.Errorf("bands thinner than a pixel vary by %g", spread)
	}
}

func TestTeamColoursChangeWithNoUploadOrCompile(t *testing.T) {
	r := newRig(t, card(mgl32.Vec3{}))
	r.halves(0, materials.Faction, 1, 0)
	r.color(0, materials.TeamMasks, materials.RGB{0, 0, 0.502})
	r.shoot(1)
	before := r.renderer().Stats()
	r.doc.Stage.TeamPrimary, r.doc.Stage.TeamSecondary = red, green
	p := r.shoot(1)
	r.expect("Faction", p.at(left), red)
	r.expect("half of the colormap's blue", p.at(right), green.Scale(0.252))

	r.doc.Materials[0].FilmMicrons, r.doc.Stage.Exposure, r.doc.Stage.Sun.Azimuth = 2, 1, 99
	r.Items[0].Condition = presets.DefaultConditions().Dead
	r.shoot(1)
	if after := r.renderer().Stats(); after.TextureUploads != before.TextureUploads || after.Compiles != before.Compiles {
		t.Errorf("colours, sliders and a condition took %+v to %+v", before, after)
	}
}

func TestFlickerMovesBakedLightAndLeavesSources(t *testing.T) {
	r := newRig(t, card(mgl32.Vec3{}))
	r.fill(0, materials.Albedo, 0)
	r.halves(0, materials.Emission, materials.BakedLightLimit, 2*materials.BakedLightLimit+0.01)
	r.doc.Stage.Flicker = 0.8
	var baked []float32
	for r.Time = 0; r.Time < 1; r.Time += 0.13 {
		p := r.shoot(1)
		r.expect("the source", p.at(right), grey(0.51))
		baked = append(baked, p.at(left)[1])
	}
	if mean, spread := meanAndSpread(baked); spread < 0.04 || mgl32.Abs(mean-0.25) > 0.05 {
		t.Errorf("baked light is %g ± %g", mean, spread)
	}
}

func TestThePlaneShowsATexturedMaterialBelowAndTakesItsOwnNoise(t *testing.T) {
	r := newRig(t, card(mgl32.Vec3{}), card(mgl32.Vec3{0, 0, -0.01}))
	r.color(0, materials.Albedo, red)
	r.halves(1, materials.Albedo, 0.2, 0.8)
	plane := &r.doc.Stage.Plane
	plane.On = true
	plane.Material = 1
	plane.Height = 0.5
	plane.Size = 4
	p := r.shoot(1)
	r.expect("above", p.at(onCard(0.25, 0.2)), red)
	r.expect("below, left", p.at(onCard(0.25, 0.8)), grey(0.2))
	r.expect("below, right", p.at(onCard(0.75, 0.8)), grey(0.8))

	plane.Normal = mgl32.Vec3{-2, 0, 0}
	plane.Height = 0.25
	plane.Offset = 0.25
	r.expect("below the tilted plane", r.shoot(1).at(onCard(0.75, 0.2)), grey(0.8))
	r.Composite.PlaneNoise = textures.Cut(textures.Solid(256, 256, [4]uint8{255}))
	r.expect("just above, under a white noise", r.shoot(1).at(onCard(0.48, 0.5)), red)
	r.Composite.PlaneNoise = textures.Cut(textures.Solid(256, 256, [4]uint8{}))
	r.expect("just below, under a black noise", r.shoot(1).at(onCard(0.53, 0.5)), grey(0.8))
}

func TestGlassTintsWhatIsBehindAndReflectsMoreAtASlant(t *testing.T) {
	r := newRig(t, card(mgl32.Vec3{}), card(mgl32.Vec3{0, 0, -0.01}))
	r.doc.Materials[0].Shader = materials.Glass
	r.color(0, materials.Albedo, materials.RGB{1, 0.5, 0})
	r.fill(0, materials.Purity, 1)
	r.fill(0, materials.Smoothness, 1)
	r.expect("grey through amber glass", r.shoot(1).at(centre), materials.RGB{0.04 + 0.48, 0.04 + 0.24, 0.04})
	r.look(80, 0)
	reflected := r.shoot(1).at(centre)[2]
	want := materials.Fresnel(1.5, float32(math.Pow(1-0.1736, 5)))
	if mgl32.Abs(reflected-want) > 0.03 {
		t.Errorf("at 80° glass reflects %g, want %g", reflected, want)
	}
}

func TestFireAddsLightAndIsSortedAgainstGlass(t *testing.T) {
	r := newRig(t, card(mgl32.Vec3{}), card(mgl32.Vec3{0, 0, -0.01}))
	r.sunOnly(0, 10)
	r.doc.Materials[0].Shader, r.doc.Materials[1].Shader = materials.Glass, materials.Fire
	r.color(0, materials.Albedo, red)
	r.fill(0, materials.Purity, 1)
	r.fill(0, materials.Gloss, 0)
	r.doc.Materials[1].Flames = 0
	r.fill(1, materials.Emission, 1)
	r.fill(1, materials.Alpha, 0.4)
	r.expect("fire behind red glass", r.shoot(1).at(centre), red.Scale(0.4))
	r.look(180, 0)
	r.expect("fire before red glass", r.shoot(1).at(centre), grey(0.4))
}

func TestLeavesGlowWithTheSunBehindThem(t *testing.T) {
	r := newRig(t, card(mgl32.Vec3{}))
	r.sunOnly(180, 0)
	r.color(0, materials.Albedo, green)
	r.expect("a solid from its dark side", r.shoot(1).at(centre), grey(0))
	r.doc.Materials[0].Shader, r.doc.Materials[0].Translucency = materials.Leaves, 0.3
	r.expect("a leaf from its dark side", r.shoot(1).at(centre), green.Scale(0.3))
	r.look(180, 0)
	r.expect("a leaf's back in the sun", r.shoot(1).at(centre), green)
}

func TestAOneSidedMaterialHidesItsBack(t *testing.T) {
	r := newRig(t, card(mgl32.Vec3{}))
	r.doc.Materials[0].OneSided = true
	r.expect("the front", r.shoot(1).at(centre), grey(0.5))
	r.look(180, 0)
	r.expect("the sky through the back", r.shoot(1).at(centre), grey(1))
}
