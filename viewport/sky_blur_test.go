package viewport_test

import (
	"image"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets/shapes"
	"patina/materials"
	"patina/materials/layers"
	"patina/presets"
	"patina/stack"
	"patina/stack/composite"
	"patina/textures"
	"patina/viewport"
)

// spotSky is black but for a spot at 45° over +Z, which is on an edge of the
// cube, and a brighter one behind it that is taken for the sun. It also
// returns the first spot's radiance times its solid angle.
func spotSky() (stack.Sky, float32) {
	const width, radiance, pixel = 1024, 2000, 2 * math.Pi / 1024
	img := textures.New[float32](width, width/2)
	for _, x := range []int{width - 1, 0} {
		for _, y := range []int{width/8 - 1, width / 8} {
			*img.At(x, y) = [4]float32{radiance, radiance, radiance, 1}
		}
	}
	*img.At(width/2, width/8) = [4]float32{1e5, 1e5, 1e5, 1}
	return stack.Sky{Name: "spot", Files: []*layers.Picture{{Name: "spot", Image: img}}}, 4 * radiance * pixel * pixel * math.Sqrt2 / 2
}

// reflectedHalfWidth looks up at an upright mirror, and returns the angle at
// which what it reflects has fallen to half.
func reflectedHalfWidth(t *testing.T, r *viewport.Renderer, doc *stack.Document, power float32) float64 {
	t.Helper()
	texels, err := composite.Of(t.Context(), doc.WithFlatDecay())
	if err != nil {
		t.Fatal(err)
	}
	size := image.Pt(201, 201)
	scene := viewport.NewScene(texels, size, presets.Condition{})
	scene.Camera = viewport.Camera{
		Target: mgl32.Vec3{0, 0.5, 0}, Distance: 0.3, Pitch: -45, Field: 270 / float32(math.Sqrt(float64(power))),
	}
	picture, err := r.Render(t.Context(), scene, 1, nil)
	if err != nil {
		t.Fatal(err)
	}
	at := func(x int) float32 { return textures.LinearOfByte[picture.RGBAAt(x, 100).G] }
	if peak := at(100); peak < 0.2 || peak > 0.98 {
		t.Fatalf("power %g: the peak is %g, which cannot be measured", power, peak)
	}
	for x := 100; x < size.X-1; x++ {
		if half := at(100) / 2; at(x+1) <= half {
			_, centre := scene.Camera.Ray(mgl32.Vec2{100.5, 100.5}, size)
			_, edge := scene.Camera.Ray(mgl32.Vec2{float32(x) + 0.5 + (at(x)-half)/(at(x)-at(x+1)), 100.5}, size)
			return 2 * math.Asin(float64(edge.Sub(centre).Len())/2)
		}
	}
	t.Fatalf("power %g: the reflection never falls to half", power)
	return 0
}

func TestASpotInTheSkySpreadsAsTheSunsHighlightDoes(t *testing.T) {
	r, err := viewport.Open()
	if err != nil {
		t.Fatal(err)
	}
	defer r.Close()
	spot, energy := spotSky()
	// A blend of two levels is at its narrowest 0.7 of the way to the blurrier, as at 24, 97, 388 and 1,552.
	tolerances := map[float32]float64{16: 0.15, 256: 0.15, 4096: 0.15, 24: 0.25, 64: 0.25, 97: 0.25, 388: 0.25, 512: 0.25, 1552: 0.25}
	for power, tolerance := range tolerances {
		bySky := stack.New("Mirror", shapes.Plane())
		for channel, value := range map[materials.Channel]float32{
			materials.Albedo: 1, materials.MSpec: 1, materials.Purity: 0, materials.Smoothness: materials.SmoothnessOfPower(power),
		} {
			bySky.Materials[0].Fill(channel, layers.Flat(value))
		}
		bySky.Stage = stack.Stage{Sky: spot, Sun: stack.Sun{Diameter: 0.53}}
		bySky.Stage.Exposure = float32(math.Log2(0.6 * 2 * math.Pi / float64(energy*power)))

		bySun := bySky.Clone()
		bySun.Stage.Sky.Turn, bySun.Stage.Exposure = 180, 0
		bySun.Stage.Sun = stack.Sun{Azimuth: -180, Elevation: 45, Diameter: 0.53, Color: materials.Grey(1), Strength: 0.8 / power}

		sky, sun := reflectedHalfWidth(t, r, bySky, power), reflectedHalfWidth(t, r, bySun, power)
		t.Logf("power %g: the sky's spot is %.3f of the sun's width", power, sky/sun)
		if math.Abs(sky/sun-1) > tolerance {
			t.Errorf("power %g: a half-width of %.4f from the sky and %.4f from the sun", power, sky, sun)
		}
	}
}
