package assets

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

func TestAWallKeepsItsWindows(t *testing.T) {
	square := func(x, y, side float32) []mgl32.Vec3 {
		return []mgl32.Vec3{{x, y, 0}, {x + side, y, 0}, {x + side, y + side, 0}, {x, y + side, 0}}
	}
	rng := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		var holes [][]mgl32.Vec3
		for _, cell := range rng.Perm(9)[:1+rng.IntN(9)] {
			hole := square(float32(1+3*(cell%3))+rng.Float32(), float32(1+3*(cell/3))+rng.Float32(), 1)
			if rng.IntN(2) == 0 {
				slices.Reverse(hole)
			}
			holes = append(holes, hole)
		}
		all := append(square(0, 0, 10), slices.Concat(holes...)...)
		var outline []mgl32.Vec3
		for _, corner := range JoinHoles(all[:4], holes) {
			outline = append(outline, all[corner])
		}
		var area float32
		for c := range slices.Chunk(Triangulate(nil, outline), 3) {
			area += outline[c[1]].Sub(outline[c[0]]).Cross(outline[c[2]].Sub(outline[c[0]])).Len() / 2
		}
		if want := float32(100 - len(holes)); mgl32.Abs(area-want) > 1e-3 {
			t.Fatalf("with the windows %v, the wall's area is %v", holes, area)
		}
	}
}
