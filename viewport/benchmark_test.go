package viewport

import (
	"image"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
	"patina/materials"
	"patina/presets"
	"patina/stack"
	"patina/stack/composite"
	"patina/stack/importers"
	"patina/stack/samples"
	"patina/textures"
	"patina/textures/noise"
	"patina/viewport/gpu"
)

var hd, fullHD = image.Pt(1280, 720), image.Pt(1920, 1080)

func sceneOf(tb testing.TB, doc *stack.Document, size image.Point, conditions ...presets.Condition) Scene {
	tb.Helper()
	result, err := composite.Of(tb.Context(), doc)
	if err != nil {
		tb.Fatal(err)
	}
	if conditions == nil {
		conditions = []presets.Condition{doc.Conditions.Peak}
	}
	return NewScene(result, size, conditions...)
}

// benchmarkFrames times whole frames, from the scene to the bytes in memory, as the camera turns a little.
func benchmarkFrames(b *testing.B, scene Scene, change func(scene *Scene)) {
	renderer := open(b)
	picture := image.NewRGBA(image.Rectangle{Max: scene.Size})
	frame := func() {
		scene.Camera = scene.Camera.Orbit(0.01, 0)
		if change != nil {
			change(&scene)
		}
		err := renderer.do(func(p *pipeline) error {
			if err := p.begin(scene, 1); err != nil {
				return err
			}
			p.addSample()
			p.resolve(picture)
			return nil
		})
		if err != nil {
			b.Fatal(err)
		}
	}
	started := time.Now()
	frame()
	first := time.Since(started)
	frame()
	for b.Loop() {
		frame()
	}
	b.ReportMetric(float64(first.Milliseconds()), "first-frame-ms")
	renderer.onThread(func() {
		started = time.Now()
		gpu.Read(renderer.pipeline.accumulator.output, picture.Pix)
		b.ReportMetric(time.Since(started).Seconds()*1000, "of-which-copy-ms")
	})
	b.Log(renderer.pipeline.device.Name)
}

func open(tb testing.TB) *Renderer {
	renderer, err := Open()
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(renderer.Close)
	return renderer
}

func BenchmarkSample(b *testing.B) { benchmarkFrames(b, sceneOf(b, samples.Open("sample"), hd), nil) }

// BenchmarkChair logs its camera, which scripts/race-eevee gives to Blender.
func BenchmarkChair(b *testing.B) {
	corpus := os.Getenv("PATINA_CORPUS")
	if corpus == "" {
		b.Skip("PATINA_CORPUS is not set")
	}
	doc, _, err := importers.Open(
		b.Context(), filepath.Join(corpus, "files/meshes/gltf/plastic_monobloc_chair_01/plastic_monobloc_chair_01_1k.gltf"),
	)
	if err != nil {
		b.Fatal(err)
	}
	for _, state := range []presets.State{presets.Peak, presets.Dead} {
		b.Run(state.String(), func(b *testing.B) {
			scene := sceneOf(b, doc, hd, *doc.Conditions.Of(state))
			b.Log("camera", scene.Camera.Eye(), scene.Camera.Target, scene.Camera.Field, doc.Stage.SunDirection())
			benchmarkFrames(b, scene, nil)
		})
	}
}

// BenchmarkEveryEffect also turns the sun, so that the shadow map is drawn in every frame.
func BenchmarkEveryEffect(b *testing.B) {
	doc := samples.Open("sample").Clone()
	doc.Stage.Obscurance = true
	doc.Stage.Flicker = 0.5
	doc.Stage.Plane.On = true
	doc.Stage.Plane.Height = 0.3
	doc.Materials[len(doc.Materials)-1].Shader = materials.Glass
	benchmarkFrames(b, sceneOf(b, doc, fullHD, doc.Conditions.Decayed), func(*Scene) { doc.Stage.Sky.Turn += 0.01 })
}

func hundredConditions() []presets.Condition {
	conditions := make([]presets.Condition, 100)
	life := presets.DefaultConditions()
	for i := range conditions {
		conditions[i] = life.At(3 * float32(i) / 99)
	}
	return conditions
}

func BenchmarkHundredItems(b *testing.B) {
	benchmarkFrames(b, sceneOf(b, samples.Open("sample"), hd, hundredConditions()...), nil)
}

func BenchmarkMillionTriangles(b *testing.B) {
	scene := sceneOf(b, stack.New("rock", lumpyBall(708)), hd)
	useNoise(scene, 4096, materials.AlbedoMap, materials.OpticsMap, materials.FormsMap, materials.LightMap)
	benchmarkFrames(b, scene, nil)
}

// BenchmarkDab changes four tiles of a 4K texture before each small frame.
func BenchmarkDab(b *testing.B) {
	scene := sceneOf(b, samples.Open("ball"), image.Pt(64, 64))
	useNoise(scene, 4096, materials.AlbedoMap)
	benchmarkFrames(b, scene, func(scene *Scene) {
		albedo := scene.Composite.Materials[0][materials.AlbedoMap].Fork()
		for _, i := range []int{0, 1, 64, 65} {
			albedo.Tiles[i] = new(*albedo.Tiles[i])
		}
		scene.Composite.Materials[0][materials.AlbedoMap] = albedo
	})
}

// BenchmarkDrag turns the sample as a mouse would, and counts the frames that arrive.
func BenchmarkDrag(b *testing.B) {
	frames := make(chan Frame, 1000)
	live := Start(func(f Frame) { frames <- f })
	defer live.Close()
	scene := sceneOf(b, samples.Open("sample"), hd)
	live.Submit(scene)
	for !(<-frames).Done() {
	}
	var widths []int
	for b.Loop() {
		time.Sleep(8 * time.Millisecond)
		scene.Camera = scene.Camera.Orbit(0.3, 0)
		for live.Submit(scene); len(frames) > 0; {
			frame := <-frames
			widths = append(widths, frame.Image.Rect.Dx())
			frame.Release()
		}
	}
	b.ReportMetric(float64(len(widths))/b.Elapsed().Seconds(), "frames/s")
	slices.Sort(widths)
	if len(widths) > 0 {
		b.ReportMetric(float64(widths[len(widths)/2]), "median-width")
	}
}

// useNoise replaces some of the first sheets' textures with opaque, speckled ones.
func useNoise(scene Scene, side int, replaced ...materials.Texture) {
	for _, t := range replaced {
		texels := textures.New[uint8](side, side)
		neutral := t.Neutral()
		grain := noise.Detail().Pix
		for i := range texels.Pix {
			texels.Pix[i] = neutral[i%4]
			if i%4 < 3 {
				texels.Pix[i] ^= grain[i%len(grain)] >> 4
			}
		}
		scene.Composite.Of(stack.SheetID{Set: t.UVSet()})[t] = textures.Cut(texels)
	}
}

// lumpyBall has twice the square of some number of triangles.
func lumpyBall(side uint32) *assets.Model {
	var part assets.Part
	for row := range side + 1 {
		for column := range side + 1 {
			uv := mgl32.Vec2{float32(column) / float32(side), float32(row) / float32(side)}
			right, _, out := Camera{Yaw: 360 * uv.X(), Pitch: 90 - 180*uv.Y()}.Axes()
			radius := 1 + 0.03*float32(math.Sin(20*float64(out.X()))*math.Sin(20*float64(out.Y())))
			part.Vertices = append(part.Vertices, assets.Vertex{
				Position: out.Mul(radius), Normal: out, UV: [2]mgl32.Vec2{uv, uv}, Tangent: [2]mgl32.Vec4{right.Vec4(1), right.Vec4(1)},
			})
			if row < side && column < side {
				i := row*(side+1) + column
				part.Indices = append(part.Indices, i, i+side+1, i+1, i+1, i+side+1, i+side+2)
			}
		}
	}
	return &assets.Model{Parts: []assets.Part{part}}
}
