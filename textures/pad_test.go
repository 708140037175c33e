package textures

import (
	"math"
	"testing"

	"pgregory.net/rapid"
)

func TestPaddingFindsTheNearestCoveredTexelWithinReach(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		width, height := rapid.IntRange(1, 40).Draw(t, "width"), rapid.IntRange(1, 40).Draw(t, "height")
		reach := rapid.SampledFrom([]int{0, 1, 5, Everywhere}).Draw(t, "reach")
		islands := rapid.SliceOfN(rapid.IntRange(0, width*height-1), 0, 30).Draw(t, "covered")
		covered := make([]bool, width*height)
		for _, i := range islands {
			covered[i] = true
		}
		distance := func(a, b int) int {
			dx, dy := a%width-b%width, a/width-b/width
			return dx*dx + dy*dy
		}
		for i, from := range NewPadding(width, height, covered, reach) {
			nearest := math.MaxInt
			for _, j := range islands {
				nearest = min(nearest, distance(i, j))
			}
			if nearest > reach*reach {
				if int(from) != i {
					t.Fatalf("texel %d is out of reach but copies %d", i, from)
				}
			} else if !covered[from] || distance(i, int(from)) != nearest {
				t.Fatalf("texel %d copies %d, but one is only √%d away", i, from, nearest)
			}
		}
	})
}

func TestPadFillsTheImageAndKeepsIslands(t *testing.T) {
	b := New[uint8](300, 70)
	covered := make([]bool, 300*70)
	left, right := [4]uint8{9, 8, 7, 0}, [4]uint8{1, 2, 3, 4}
	*b.At(0, 30) = left
	*b.At(299, 30) = right
	covered[30*300] = true
	covered[30*300+299] = true
	Pad(b, covered)
	for y := range b.Height {
		for x := range b.Width {
			want := left
			if x >= 150 {
				want = right
			}
			if *b.At(x, y) != want {
				t.Fatalf("(%d, %d) is %v, want %v", x, y, *b.At(x, y), want)
			}
		}
	}
}

func BenchmarkPad2K(b *testing.B) {
	const side = 2048
	img := New[uint8](side, side)
	covered := make([]bool, side*side)
	for i := range covered {
		covered[i] = i%side%200 < 160 && i/side%150 < 120
	}
	for b.Loop() {
		Pad(img, covered)
	}
}
