package selftest

import (
	"context"
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
	"patina/assets/shapes"
	"patina/materials"
	"patina/materials/layers"
	"patina/stack"
	"patina/stack/composite"
	"patina/textures"
	"patina/viewport"
	"patina/viewport/display"
)

const (
	pictureSide = 96
	sheetSide   = 64
)

// setup is a small document, and how it is looked at.
type setup struct {
	doc   *stack.Document
	state display.State
}

func newSetup(model *assets.Model) *setup {
	doc := stack.New("Self-test", model).WithFlatDecay().Clone()
	for _, id := range doc.Sheets() {
		doc.Sheet(id).Resize(sheetSide)
	}
	state := display.State{Camera: viewport.DefaultCamera(), Size: image.Pt(pictureSide, pictureSide), Conditions: doc.Conditions}
	return &setup{doc, state}
}

func (s *setup) material() *stack.Material { return &s.doc.Materials[0] }

func (s *setup) fill(c materials.Channel, source layers.Source) {
	s.doc.Sheet(stack.SheetID{Set: c.UVSet()}).Fill(c, source)
}

func (s *setup) scene(ctx context.Context) (viewport.Scene, error) {
	result, err := composite.Of(ctx, s.doc)
	if err != nil {
		return viewport.Scene{}, err
	}
	content, err := s.state.Content(ctx, result)
	if err != nil {
		return viewport.Scene{}, err
	}
	scene := s.state.Scene(content)
	scene.Camera = scene.Framed()
	return scene, nil
}

// knownPicture is a card under an even sky, whose middle the shading model in Go can work out.
type knownPicture struct {
	name   string
	change func(*setup)
	// want is given the card's own texels.
	want func(materials.Point) materials.RGB
}

const evenSkyLight = 0.4

var evenSky = stack.Sky{Name: "even", Files: []*layers.Picture{
	{Image: textures.Solid(64, 32, [4]float32{evenSkyLight, evenSkyLight, evenSkyLight, 1})},
}}

func radiance(p materials.Point) materials.RGB { return p.Radiance() }

var knownPictures = []knownPicture{
	{"Paint in sun and sky", func(*setup) {}, radiance},
	{"Metal in sun and sky", func(s *setup) { s.fill(materials.MSpec, layers.Flat(1)) }, radiance},
	{"Emission", func(s *setup) { s.fill(materials.Emission, layers.FlatColor(materials.RGB{0, 0.1, 0.3})) }, radiance},
	{"Leaves", func(s *setup) {
		s.material().Shader = materials.Leaves
		s.material().Translucency = 0
	}, radiance},
	{"A channel's stored values", func(s *setup) {
		s.state.Show(viewport.View{Mode: viewport.OneChannel, Channel: materials.Albedo})
	}, func(p materials.Point) materials.RGB {
		return materials.Albedo.Info().Load(p.Texels.Of[materials.AlbedoMap])
	}},
}

func (t *tester) knownPicture(ctx context.Context, known knownPicture) {
	const allowed = 2 // levels of 255
	s := newSetup(shapes.Plane())
	s.doc.Stage = stack.Stage{
		Sky: evenSky, Shadows: true, Sun: stack.Sun{Azimuth: 25, Diameter: 0.53, Color: materials.Grey(1), Strength: 0.4},
	}
	s.state.Camera.Yaw, s.state.Camera.Pitch = 0, 0
	s.fill(materials.Albedo, layers.FlatColor(materials.RGB{0.6, 0.3, 0.1}))
	known.change(s)
	scene, err := s.scene(ctx)
	var picture *image.RGBA
	if err == nil {
		picture, err = t.plain.Render(ctx, scene, 1, nil)
	}
	if err != nil {
		t.note(known.name, false, "%v", err)
		return
	}
	want := known.want(middleOf(scene)).SRGB()
	got := [3]uint8(picture.Pix[picture.PixOffset(pictureSide/2, pictureSide/2):])
	_, worst := difference(got[:], want[:])
	t.note(known.name, worst <= allowed, "drawn as %v, and the processor finds %v", got, want)
}

// middleOf is the point that a card shows in the middle of the picture.
func middleOf(scene viewport.Scene) materials.Point {
	doc := scene.Composite.Document
	_, sight := scene.Camera.Ray(mgl32.Vec2{pictureSide/2 + 0.5, pictureSide/2 + 0.5}, scene.Size)
	p := materials.Point{
		Normal: mgl32.Vec3{0, 0, 1}, View: sight.Mul(-1), Condition: doc.Conditions.Peak, Material: doc.Materials[0].Constants,
	}
	for t := range materials.TextureCount {
		p.Texels.Of[t] = scene.Composite.OfPart(0, t).At(0, 0)
	}
	p.Scene = materials.OpenEnvironment(doc.Stage.SunDirection(), doc.Stage.Sun.Color.Scale(doc.Stage.Sun.Strength), doc.Stage.Sun.Diameter)
	p.Scene.GroundColor = materials.Grey(evenSkyLight)
	for level := range p.Scene.SkyLevels {
		p.Scene.SkyLevels[level] = materials.Grey(evenSkyLight)
	}
	return p
}

// difference compares two lists of bytes, in levels of 255.
func difference(a, b []uint8) (mean float64, worst uint8) {
	for i := range a {
		gap := max(a[i], b[i]) - min(a[i], b[i])
		mean += float64(gap) / float64(len(a))
		worst = max(worst, gap)
	}
	return mean, worst
}
