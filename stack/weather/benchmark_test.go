package weather_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
	"patina/stack"
	"patina/stack/bake"
	"patina/stack/composite"
	"patina/stack/samples"
)

// BenchmarkSimulation runs the whole of it on the sample, beside the occlusion bake that `patina bake` makes.
func BenchmarkSimulation(b *testing.B) {
	doc := samples.Open("sample")
	b.Run("occlusion 1024", func(b *testing.B) {
		options := bake.DefaultOptions()
		options.Size = 1024
		for b.Loop() {
			must(bake.Map(b.Context(), doc, stack.ObjectID(0), "ao", options, nil, nil))
		}
	})
	for _, side := range []int{1024, 2048, 4096} {
		b.Run(fmt.Sprint("weather ", side), func(b *testing.B) {
			for b.Loop() {
				must(composite.Simulate(b.Context(), doc, side, nil))
			}
		})
	}
	b.Run("a million triangles", func(b *testing.B) {
		doc := stack.New("iron", ribbedVase(708))
		for b.Loop() {
			must(composite.Simulate(b.Context(), doc, 1024, nil))
		}
	})
}

// BenchmarkClimateSlider is the coarse answer to one move of a slider.
func BenchmarkClimateSlider(b *testing.B) {
	doc := samples.Open("sample").Clone()
	doc.Identify()
	var c composite.Compositor
	must(c.Draft(b.Context(), doc))
	must(c.Exact(b.Context(), doc))
	for b.Loop() {
		doc = doc.Clone()
		doc.Weather.Climate.Rain = float32(math.Mod(float64(doc.Weather.Climate.Rain)+0.137, 1))
		must(c.Preview(b.Context(), doc))
	}
}

// ribbedVase has twice the square of some number of triangles, with ledges and flutes for water to find.
func ribbedVase(steps int) *assets.Model {
	at := func(u, v float64) mgl32.Vec3 {
		sin, cos := math.Sincos(2 * math.Pi * u)
		radius := math.Sin(math.Pi*v) * (0.4 + 0.04*math.Sin(40*v) + 0.01*math.Sin(48*math.Pi*u))
		return mgl32.Vec3{float32(radius * sin), float32(1 - v), float32(radius * cos)}
	}
	var part assets.Part
	for i := range (steps + 1) * (steps + 1) {
		column, row := i%(steps+1), i/(steps+1)
		u, v := float64(column)/float64(steps), (float64(row)+0.01)/(float64(steps)+0.02)
		uv := mgl32.Vec2{float32(u), float32(v)}
		normal := assets.Unit(at(u, v+1e-3).Sub(at(u, v)).Cross(at(u+1e-3, v).Sub(at(u, v))))
		part.Vertices = append(part.Vertices, assets.Vertex{Position: at(u, v), Normal: normal, UV: [2]mgl32.Vec2{uv, uv}})
		if column < steps && row < steps {
			here, below := uint32(i), uint32(i+steps+1)
			part.Indices = append(part.Indices, here, below, here+1, here+1, below, below+1)
		}
	}
	return &assets.Model{Parts: []assets.Part{part}}
}
