package viewport

import (
	"image"
	"math"
	"sync"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
	"patina/assets/shapes"
	"patina/materials"
	"patina/materials/layers"
	"patina/presets"
	"patina/stack"
	"patina/textures"
	"patina/viewport/gpu"
)

// sharedRenderer poisons its textures, so that any test finds a read of what was never drawn.
var sharedRenderer = sync.OnceValues(func() (*Renderer, error) {
	options := gpu.DefaultOptions()
	options.Poison = true
	return OpenWith(options)
})

func evenSky(name string, radiance float32) stack.Sky {
	img := textures.Solid(128, 64, [4]float32{radiance, radiance, radiance, 1})
	return stack.Sky{Name: name, Files: []*layers.Picture{{Name: name, Image: img}}}
}

var whiteSky, blackSky = evenSky("white", 1), evenSky("black", 0)

// rig is a small scene whose pixels are plain linear light: matte grey in a
// white furnace, seen from the front. Tests set its texels directly.
type rig struct {
	Scene
	t   *testing.T
	doc *stack.Document
}

// newRig gives each part a material and an object of its own.
func newRig(t *testing.T, models ...*assets.Model) *rig {
	model := &assets.Model{}
	for _, m := range models {
		model.Parts = append(model.Parts, m.Parts...)
	}
	doc := stack.New("rig", model)
	doc.Materials, doc.Objects = nil, nil
	doc.Stage.Sky = whiteSky
	doc.Stage.GroundColor = materials.Grey(1)
	doc.Stage.Sun.Strength = 0
	doc.Stage.ToneMap = false
	doc.Stage.Bloom = 0
	doc.Stage.Flare = 0
	doc.Stage.Ground = false
	doc.Stage.Exposure = 0
	composite := &stack.Composite{Document: doc}
	for i := range model.Parts {
		doc.Parts[i] = stack.Binding{Material: i, Object: i}
		doc.Materials = append(doc.Materials, stack.NewMaterial("m"))
		doc.Materials[i].Decay = materials.FlatDecay
		doc.Objects = append(doc.Objects, stack.NewObject("o"))
		composite.Materials = append(composite.Materials, stack.Textures{})
		composite.Objects = append(composite.Objects, stack.Textures{})
	}
	r := &rig{NewScene(composite, image.Pt(128, 128), presets.Condition{Glow: 1}), t, doc}
	for i := range model.Parts {
		for texture := range materials.TextureCount {
			r.Composite.Of(stack.SheetID{Set: texture.UVSet(), Index: i})[texture] = textures.Cut(textures.Solid(64, 64, texture.Neutral()))
		}
		r.fill(i, materials.Purity, 0)
	}
	r.look(0, 0)
	return r
}

// card is an upright unit square that faces +Z, moved.
func card(by mgl32.Vec3) *assets.Model {
	return moved(shapes.Plane(), mgl32.Translate3D(by[0], by[1], by[2]))
}

// floor is a square of side 4 that faces up.
func floor() *assets.Model {
	return moved(shapes.Plane(), mgl32.Translate3D(0, 0, 2).Mul4(mgl32.HomogRotate3DX(-math.Pi/2)).Mul4(mgl32.Scale3D(4, 4, 4)))
}

func moved(model *assets.Model, by mgl32.Mat4) *assets.Model {
	for i := range model.Parts[0].Vertices {
		v := &model.Parts[0].Vertices[i]
		v.Position = mgl32.TransformCoordinate(v.Position, by)
		v.Normal = mgl32.TransformNormal(v.Normal, by).Normalize()
	}
	model.MakeTangents()
	return model
}

// onCard is the point at a UV of a card that was not moved.
func onCard(u, v float32) mgl32.Vec3 { return mgl32.Vec3{u - 0.5, 1 - v, 0} }

func (r *rig) look(yaw, pitch float32) {
	r.Camera = Camera{Yaw: yaw, Pitch: pitch, Field: 10}
	r.Camera = r.Framed()
}

// sunOnly lights the rig with nothing but a white sun.
func (r *rig) sunOnly(azimuth, elevation float32) {
	stage := &r.doc.Stage
	stage.Sky = blackSky
	stage.GroundColor = materials.RGB{}
	stage.Sun = stack.Sun{Azimuth: azimuth, Elevation: elevation, Diameter: 0.53, Color: materials.Grey(1), Strength: 1}
}

func (r *rig) paint(part int, c materials.Channel, value func(u, v float32) materials.RGB) {
	texture := &r.Composite.Of(stack.SheetID{Set: c.UVSet(), Index: part})[c.Info().Texture]
	texels := (*texture).Join()
	for y := range texels.Height {
		for x := range texels.Width {
			c.Info().Store(texels.At(x, y), value((float32(x)+0.5)/float32(texels.Width), (float32(y)+0.5)/float32(texels.Height)))
		}
	}
	*texture = textures.Cut(texels)
}

func (r *rig) color(part int, c materials.Channel, value materials.RGB) {
	r.paint(part, c, func(_, _ float32) materials.RGB { return value })
}

func (r *rig) fill(part int, c materials.Channel, value float32) {
	r.color(part, c, materials.Grey(value))
}

// halves gives a channel one value where U is under one half, and another elsewhere.
func (r *rig) halves(part int, c materials.Channel, left, right float32) {
	r.paint(part, c, func(u, _ float32) materials.RGB {
		return materials.Grey(textures.Mix(left, right, textures.OneIf(u > 0.5)))
	})
}

func (r *rig) renderer() *Renderer {
	renderer, err := sharedRenderer()
	if err != nil {
		r.t.Fatal(err)
	}
	return renderer
}

type photo struct {
	*image.RGBA
	camera Camera
}

func (r *rig) shoot(samples int) photo {
	r.t.Helper()
	picture, err := r.renderer().Render(r.t.Context(), r.Scene, samples, nil)
	if err != nil {
		r.t.Fatal(err)
	}
	return photo{picture, r.Camera}
}

func (p photo) pixel(x, y int) materials.RGB {
	c := p.RGBAAt(x, y)
	return materials.FromSRGB(c.R, c.G, c.B)
}

func (p photo) at(point mgl32.Vec3) materials.RGB {
	pixel, _ := p.camera.Project(point, p.Rect.Size())
	return p.pixel(int(pixel.X()), int(pixel.Y()))
}

// middle lists the green of the central pixels, which a card fills.
func (p photo) middle() (greens []float32) {
	for y := 32; y < 96; y++ {
		for x := 32; x < 96; x++ {
			greens = append(greens, p.pixel(x, y)[1])
		}
	}
	return greens
}

func meanAndSpread(values []float32) (mean, spread float32) {
	for _, v := range values {
		mean += v / float32(len(values))
	}
	for _, v := range values {
		spread += (v - mean) * (v - mean) / float32(len(values))
	}
	return mean, float32(math.Sqrt(float64(spread)))
}

// expect allows a level and a half of the picture's eight bits.
func (r *rig) expect(what string, got, want materials.RGB) {
	r.t.Helper()
	for c := range got {
		if mgl32.Abs(textures.ToSRGB(got[c])-textures.ToSRGB(min(want[c], 1))) > 1.5/255 {
			r.t.Errorf("%s is %.3f, want %.3f", what, got, want)
			return
		}
	}
}

var (
	grey             = materials.Grey
	red, green, blue = materials.RGB{1, 0, 0}, materials.RGB{0, 1, 0}, materials.RGB{0, 0, 1}
	centre           = onCard(0.5, 0.5)
	left, right      = onCard(0.25, 0.5), onCard(0.75, 0.5)
)
