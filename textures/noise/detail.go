package noise

import (
	"math"
	"math/rand/v2"
	"sync"

	"patina/textures"
)

const detailSide = 256

// Detail is the tiling texture that all materials share. RGB is fine grain
// about mid-grey. A is blotches in which every level is equally common, so a
// threshold wears an exactly proportional share of a surface. Callers must not change it.
var Detail = sync.OnceValue(func() *textures.Bytes {
	random := rand.New(rand.NewPCG(7, 11))
	out := textures.New[uint8](detailSide, detailSide)
	for i, blotch := range evenLevels(blotches(random)) {
		bits := random.Uint32()
		shared := 3 * (bits & 0xff) // mostly grey, so that grain does not read as colour noise
		for c := range 3 {
			bits >>= 8
			out.Pix[4*i+c] = uint8((shared + bits&0xff + 2) / 4)
		}
		out.Pix[4*i+3] = blotch
	}
	return out
})

// blotches sums octaves that fade more slowly than a cloud's, which gives
// contours the ragged shores and outlying specks of flaking paint.
func blotches(random *rand.Rand) []float32 {
	sum := make([]float32, detailSide*detailSide)
	for _, octave := range []struct {
		cells  int
		weight float32
	}{{3, 0.7}, {7, 1}, {13, 0.72}, {29, 0.46}, {59, 0.27}, {113, 0.15}} {
		addGradients(sum, octave.cells, octave.weight, random)
	}
	return sum
}

// addGradients adds one tiling octave of gradient noise (Perlin 1985).
func addGradients(sum []float32, cells int, weight float32, random *rand.Rand) {
	slopes := make([][2]float32, cells*cells)
	for i := range slopes {
		sin, cos := math.Sincos(2 * math.Pi * random.Float64())
		slopes[i] = [2]float32{weight * float32(cos), weight * float32(sin)}
	}
	var axis [detailSide]struct {
		cell, next  int
		along, ease float32
	}
	for i := range axis {
		a, at := &axis[i], (float32(i)+0.5)*float32(cells)/detailSide
		a.cell, a.along = int(at), at-float32(int(at))
		a.next, a.ease = (a.cell+1)%cells, a.along*a.along*(3-2*a.along)
	}
	for y, v := range axis {
		above, below := slopes[v.cell*cells:], slopes[v.next*cells:]
		for x, u := range axis {
			edge := func(row [][2]float32, dy float32) float32 {
				return textures.Mix(row[u.cell][0]*u.along+row[u.cell][1]*dy, row[u.next][0]*(u.along-1)+row[u.next][1]*dy, u.ease)
			}
			sum[y*detailSide+x] += textures.Mix(edge(above, v.along), edge(below, v.along-1), v.ease)
		}
	}
}

// evenLevels replaces values between −2 and 2 by their ranks, with a counting sort.
func evenLevels(values []float32) []uint8 {
	const bins = 1 << 14
	bin := func(v float32) int { return int(textures.Saturate(v/4+0.5) * (bins - 1)) }
	rank := make([]int, bins+1)
	for _, v := range values {
		rank[bin(v)+1]++
	}
	for i := range bins {
		rank[i+1] += rank[i]
	}
	levels := make([]uint8, len(values))
	for i, v := range values {
		levels[i] = uint8(256 * rank[bin(v)] / len(values))
		rank[bin(v)]++
	}
	return levels
}
