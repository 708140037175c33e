package viewport_test

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
	"patina/materials"
	"patina/materials/layers"
	"patina/presets"
	"patina/stack"
	"patina/stack/composite"
	"patina/stack/palette"
	"patina/textures"
	"patina/viewport"
)

// A chart is a wall of strips, one above another, each of which runs from its
// row's darkest to its lightest. Four stand side by side, one in each condition.
const (
	stripWidth, chartHeight = 0.5, 2.0
	chartSky                = 0.5
	chartPixels             = 320
)

// chartNormal leans up, so that dust settles on the wall.
var chartNormal = mgl32.Vec3{0, 0.6, 0.8}

var evenSky = stack.Sky{
	Name: "even", Files: []*layers.Picture{{Image: textures.Solid(64, 32, [4]float32{chartSky, chartSky, chartSky, 1})}},
}

type strip struct {
	row                int
	threshold, crevice float32
}

type chart struct {
	look   *presets.Look
	strips []strip
	scene  viewport.Scene
	// shade is what the CPU takes a cell to hold.
	shade func(row int, block presets.Block, light float32) presets.Shade
}

// newChart moves the strips' V by slip texels.
func newChart(t *testing.T, look *presets.Look, strips []strip, slip float32) *chart {
	t.Helper()
	var part assets.Part
	for i, s := range strips {
		for corner := range 4 {
			light := float32(corner % 2)
			y := float32(i+corner/2) * chartHeight / float32(len(strips))
			part.Vertices = append(part.Vertices, assets.Vertex{
				Position: mgl32.Vec3{light * stripWidth, y, 0}, Normal: chartNormal,
				UV: [2]mgl32.Vec2{look.UV(s.row, light).Add(mgl32.Vec2{0, slip / float32(look.PaletteHeight())}), {s.threshold, s.crevice}},
			})
		}
		for _, corner := range []uint32{0, 1, 2, 2, 1, 3} {
			part.Indices = append(part.Indices, 4*uint32(i)+corner)
		}
	}
	doc := stack.New("Chart", &assets.Model{Parts: []assets.Part{part}})
	doc.Stage = stack.Stage{
		Sky: evenSky, Sun: stack.Sun{Azimuth: 70, Elevation: 30, Diameter: 0.53, Color: materials.RGB{1, 0.9, 0.7}, Strength: 0.4},
	}
	for c, sun := range doc.Stage.Sun.Color { // the ground is as bright as the sky
		doc.Stage.GroundColor[c] = chartSky / (chartSky + sun*doc.Stage.Sun.Strength*doc.Stage.SunDirection().Y())
	}
	plain, err := composite.Of(t.Context(), doc.WithFlatDecay())
	if err != nil {
		t.Fatal(err)
	}
	baked, err := palette.Bake(t.Context(), plain, look)
	if err != nil {
		t.Fatal(err)
	}
	baked.Model = doc.Model // with the UVs above in place of a bake's

	scene := viewport.Scene{Composite: plain, Surface: viewport.Look{Baked: baked}, Size: image.Pt(chartPixels, chartPixels)}
	c := &chart{look, strips, scene, baked.Palette.At}
	for state := range presets.StateCount {
		c.scene.Items = append(c.scene.Items, viewport.Item{
			Offset: mgl32.Vec3{float32(state) * stripWidth, 0, 0}, Condition: *doc.Conditions.Of(state),
		})
	}
	return c
}

func (c *chart) render(t *testing.T, r *viewport.Renderer, distance float32) *image.RGBA {
	t.Helper()
	c.scene.Camera = viewport.Camera{Target: mgl32.Vec3{2 * stripWidth, chartHeight / 2, 0}, Distance: distance, Field: 56}
	picture, err := r.Render(t.Context(), c.scene, 1, nil)
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

// errorAt compares a pixel with the CPU's arithmetic, in levels of 255. It
// skips those off the wall, and those so near an edge that they may show either side.
func (c *chart) errorAt(picture *image.RGBA, x, y int) (levels int, onWall bool) {
	eye, ray := c.scene.Camera.Ray(mgl32.Vec2{float32(x) + 0.5, float32(y) + 0.5}, c.scene.Size)
	at := eye.Add(ray.Mul(-eye.Z() / ray.Z()))
	cell := func(at, size float32, count int) (index int, along float32, inside bool) {
		index = int(math.Floor(float64(at / size)))
		margin := 0.02 * c.scene.Camera.PixelSize(mgl32.Vec3{}, c.scene.Size) / size
		along = at/size - float32(index)
		return index, along, index >= 0 && index < count && along > margin && along < 1-margin
	}
	item, light, across := cell(at.X(), stripWidth, len(c.scene.Items))
	index, _, up := cell(at.Y(), chartHeight/float32(len(c.strips)), len(c.strips))
	if !across || !up {
		return 0, false
	}
	for i, want := range c.radiance(c.strips[index], light, c.scene.Items[item].Condition, ray.Mul(-1)).SRGB() {
		got := picture.Pix[picture.PixOffset(x, y)+i]
		levels = max(levels, int(max(got, want)-min(got, want)))
	}
	return levels, true
}

func (c *chart) radiance(s strip, light float32, now presets.Condition, view mgl32.Vec3) materials.RGB {
	block := presets.MadeBlock
	if now.Dead {
		block = presets.DeadBlock
	}
	if now.Wear >= s.threshold {
		block++
	}
	shade := c.shade(s.row, block, light)
	stage := c.scene.Composite.Document.Stage
	surface := materials.Swatch{
		MSpec: shade.Metal, Purity: 1, Gloss: materials.GlossOfIOR(1.5), Smoothness: materials.SmoothnessOfRoughness(shade.Roughness),
	}
	surface.SetSeen(shade.Color)
	surface.Albedo = surface.Albedo.Mix(c.look.GrimeColor, textures.Saturate(2*now.Grime*s.crevice))
	surface.Albedo = surface.Albedo.Mix(c.look.DustColor, now.Dust*chartNormal.Y())

	// Far below its plane, a point is lit as the plane's swatch.
	point := materials.Point{Normal: chartNormal, View: view, Scene: materials.Environment{
		SunDirection: stage.SunDirection(), SunColor: stage.Sun.Color.Scale(stage.Sun.Strength), SunDiameter: stage.Sun.Diameter,
		GroundColor: materials.Grey(chartSky),
	}}
	point.Scene.Plane.Height, point.Scene.Plane.Size, point.Scene.Plane.Under = 100, 1, surface
	point.Texels.Of[materials.LightMap][3] = textures.Quantize[uint8](shade.Occlusion)
	for level := range point.Scene.SkyLevels {
		point.Scene.SkyLevels[level] = materials.Grey(chartSky)
	}
	radiance := point.Radiance()
	for i, emission := range shade.Emission {
		if !now.Dead {
			radiance[i] += emission * now.Glow * c.look.EmissionMax
		}
	}
	return radiance
}

// worstOfForty reads each of ten strips in each condition, at a light that differs each time.
func (c *chart) worstOfForty(t *testing.T, picture *image.RGBA) (worst int) {
	t.Helper()
	for i := range 40 {
		light := 0.02 + 0.96*float32(i*17%40)/39
		pixel, _ := c.scene.Camera.Project(mgl32.Vec3{
			(float32(i%4) + light) * stripWidth, (float32(i/4) + 0.5) * chartHeight / 10, 0,
		}, c.scene.Size)
		levels, onWall := c.errorAt(picture, int(pixel.X()), int(pixel.Y()))
		if !onWall {
			t.Fatalf("point %d misses the chart", i)
		}
		worst = max(worst, levels)
	}
	return worst
}

func openForLooks(t *testing.T) *viewport.Renderer {
	r, err := viewport.Open()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(r.Close)
	return r
}

func TestFortyPointsOfEveryLookMatchTheCPU(t *testing.T) {
	r := openForLooks(t)
	random := rand.New(rand.NewPCG(7, 7))
	thresholds := []float32{1.0 / 255, 0.2, 0.5, 0.9, 1.2}
	for _, shipped := range palette.Looks {
		look := shipped.Look()
		strips := make([]strip, 10)
		for i := range strips { // the building rows, then the last three
			strips[i] = strip{i, thresholds[random.IntN(len(thresholds))], random.Float32()}
			if i >= len(presets.BuildingRows) {
				strips[i].row += len(look.Rows) - len(strips)
			}
		}
		c := newChart(t, look, strips, 0)
		// The look's own numbers, so that the drawing of its pictures is checked too.
		c.shade = func(row int, block presets.Block, light float32) presets.Shade {
			return look.Rows[row].Of(block).At(light)
		}
		picture := c.render(t, r, 2)
		worst := c.worstOfForty(t, picture)
		t.Logf("%s: the worst of 40 points is off by %d/255", look.Name, worst)
		if worst > 2 {
			t.Fail()
		}

		c.look = look.Clone()
		c.look.DustColor[1] += 0.2
		if worst := c.worstOfForty(t, picture); worst <= 2 {
			t.Errorf("%s: a wrong dust colour went unnoticed", look.Name)
		}
	}
}

func TestAPalettesCellsNeverBleed(t *testing.T) {
	r := openForLooks(t)
	for _, shipped := range palette.Looks[:2] { // one palette of each height
		look := shipped.Look()
		strips := make([]strip, len(look.Rows))
		for i := range strips {
			strips[i] = strip{row: i, threshold: 0.5}
			if i%2 == 1 {
				strips[i].threshold = 1.2
			}
		}
		for _, distance := range []float32{2, 8, 24, 64} {
			worstOfAll := func(slip float32) (worst, count int) {
				c := newChart(t, look, strips, slip)
				picture := c.render(t, r, distance)
				for i := range chartPixels * chartPixels {
					if levels, onWall := c.errorAt(picture, i%chartPixels, i/chartPixels); onWall {
						worst = max(worst, levels)
						count++
					}
				}
				return worst, count
			}
			worst, count := worstOfAll(0)
			t.Logf("%s at %g m: the worst of %d pixels is off by %d/255", look.Name, distance, count, worst)
			if worst > 2 || count < 40 {
				t.Fail()
			}
			if worst, _ := worstOfAll(1.75); worst <= 2 {
				t.Errorf("%s at %g m: a lookup that strays into the next row went unnoticed", look.Name, distance)
			}
		}
	}
}
