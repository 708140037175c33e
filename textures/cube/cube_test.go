package cube

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"patina/textures"
)

func TestSampleFindsWhatPaintPut(t *testing.T) {
	m := Paint(32, func(d mgl32.Vec3) textures.Color { return textures.Color{d[0], d[1], d[2]} })
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		d := mgl32.Vec3{float32(random.NormFloat64()), float32(random.NormFloat64()), float32(random.NormFloat64())}.Normalize()
		if c := m.Sample(d); (mgl32.Vec3{c[0], c[1], c[2]}).Sub(d).Len() > 0.03 {
			t.Fatalf("direction %v reads %v", d, c)
		}
	}
}

func TestAFlatSkyStaysFlat(t *testing.T) {
	want := textures.Color{0.25, 1, 7, 0}
	levels, ambient := Prefilter(Paint(64, func(mgl32.Vec3) textures.Color { return want }))
	if len(levels) != 7 || len(ambient) != 6 || levels.Skipped() != 4 {
		t.Fatalf("%d levels, %d ambient ones, %d skipped", len(levels), len(ambient), levels.Skipped())
	}
	for _, level := range append(levels, ambient...) {
		level.Each(func(d mgl32.Vec3, _ float32, c *textures.Color) {
			if !mgl32.Vec4(*c).ApproxEqualThreshold(mgl32.Vec4(want), 1e-4) {
				t.Fatalf("size %d holds %v toward %v", level.Size, *c, d)
			}
		})
	}
}

// A point of light must become the level's Phong lobe wherever it is, so also
// across the edges and corners at which seams would show.
func TestAPointBecomesThePhongLobe(t *testing.T) {
	const size = 256
	for _, at := range [][2]int{{128, 128}, {60, 200}, {254, 140}, {250, 30}, {1, 1}, {5, 252}} {
		sky := New(size)
		axis, solidAngle := sky.Texel(4, at[0], at[1])
		sky.Faces[4].At(at[0], at[1])[0] = 1 / solidAngle
		levels, _ := Prefilter(sky)
		for _, level := range levels[:7] {
			power := float64(Power(level.Size))
			var worst, energy float64
			level.Each(func(d mgl32.Vec3, solidAngle float32, c *textures.Color) {
				want := math.Pow(max(1-float64(d.Sub(axis).LenSqr())/2, 0), power)
				worst = max(worst, math.Abs(float64(c[0])*2*math.Pi/(power+1)-want))
				energy += float64(c[0] * solidAngle)
			})
			// The widest levels are summed over a coarse sky, which moves a point by up to half its texel.
			limit := 0.08
			if level.Size <= 16 {
				limit = 0.25
			}
			if worst > limit || math.Abs(energy-1) > 0.12 {
				t.Errorf("a point at %v, power %g: off by %.3f of the peak, with %.3f of its energy", at, power, worst, energy)
			}
		}
	}
}

func BenchmarkPrefilter(b *testing.B) {
	for _, size := range []int{256, 512, 1024} {
		sky := Paint(size, func(d mgl32.Vec3) textures.Color { return textures.Color{max(d[1], 0)} })
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			for b.Loop() {
				Prefilter(sky)
			}
		})
	}
}
