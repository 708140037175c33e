package noise

import (
	"encoding/json"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"patina/textures"
)

// step is the mean difference between two lines of texels.
func step(count int, a, b func(int) uint16) (sum float64) {
	for i := range count {
		sum += math.Abs(float64(a(i)) - float64(b(i)))
	}
	return sum / float64(count) / 65535
}

func TestEveryKindTilesWithoutASeam(t *testing.T) {
	const side = 192
	for _, kind := range Kinds {
		for _, warp := range []float32{0, 0.5} {
			p := Pattern{Kind: kind.Name, Scale: 5, Seed: 3, Warp: warp}.Render(side, side)
			for axis, stride := range [][2]int{{1, side}, {side, 1}} {
				line := func(at int) func(int) uint16 {
					return func(i int) uint16 { return p.Pix[at*stride[0]+i*stride[1]] }
				}
				var inside float64
				for at := 1; at < side; at++ {
					inside = max(inside, step(side, line(at-1), line(at)))
				}
				if seam := step(side, line(side-1), line(0)); seam > 1.5*inside+0.001 {
					t.Errorf("%s, warp %g: axis %d steps %.3f at the seam and at most %.3f inside", kind.Name, warp, axis, seam, inside)
				}
			}
		}
	}
}

func TestASmallRenderIsTheLargeOneAveraged(t *testing.T) {
	const small, times = 96, 4
	for _, kind := range Kinds {
		p := Pattern{Kind: kind.Name}
		low, high := p.Render(small, small), p.Render(small*times, small*times)
		averaged := func(i int) uint16 {
			sum := 0
			for sub := range times * times {
				sum += int(high.Row(i/small*times + sub/times)[i%small*times+sub%times])
			}
			return uint16(sum / (times * times))
		}
		if off := step(small*small, averaged, func(i int) uint16 { return low.Pix[i] }); off > 0.04 {
			t.Errorf("%s differs by %.3f between sizes", kind.Name, off)
		}
		if spread := slices.Max(high.Pix) - slices.Min(high.Pix); spread < 0x8000 {
			t.Errorf("%s spans only %d of 65535", kind.Name, spread)
		}
	}
}

func TestAnyPatternRendersTheSameTwice(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := Pattern{
			Kind: rapid.SampledFrom(Kinds).Draw(t, "kind").Name, Seed: rapid.Int().Draw(t, "seed"),
			Scale: rapid.Float32Range(0, 300).Draw(t, "scale"), Stretch: rapid.Float32Range(0, maxScale).Draw(t, "stretch"),
			Amount: rapid.Float32Range(-1, 1).Draw(t, "amount"), Warp: rapid.Float32Range(0, 1).Draw(t, "warp"),
		}
		width, height := rapid.IntRange(1, 40).Draw(t, "width"), rapid.IntRange(1, 40).Draw(t, "height")
		if !slices.Equal(p.Render(width, height).Pix, p.Render(width, height).Pix) {
			t.Fatal("two renders differ")
		}
	})
}

func TestReadingNamesWhatIsWrong(t *testing.T) {
	for text, want := range map[string]string{
		`{"kind": "plasma"}`:               `"plasma"`,
		`{"kind": "cells", "scale": 1e9}`:  "scale runs from 0 to 1024",
		`{"kind": "cells", "amount": -2}`:  "amount",
		`{"kind": "cells", "strech": 1.5}`: "strech",
	} {
		if err := json.Unmarshal([]byte(text), new(Pattern)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v", text, err)
		}
	}
}

func BenchmarkRender(b *testing.B) {
	for _, kind := range Kinds {
		b.Run(kind.Name, func(b *testing.B) {
			var img *textures.Grey16
			for b.Loop() {
				img = Pattern{Kind: kind.Name}.Render(1024, 1024)
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*len(img.Pix)), "ns/texel")
		})
	}
}
