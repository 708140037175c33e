package noise

import (
	"math/rand/v2"
	"sync"

	"patina/textures"
)

const detailSide = 256

// Detail is the tiling texture that all materials share. RGB is fine grain
// about mid-grey. A is blotches in which every level is equally common, so a
// threshold wears an exactly proportional share of a surface. Callers must not change it.
var Detail = sync.OnceValue(func() *textures.Bytes {
	grain := rand.New(rand.NewPCG(7, 11))
	out := textures.New[uint8](detailSide, detailSide)
	for i, blotch := range evenLevels(blotches()) {
		bits := grain.Uint32()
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
func blotches() []float32 {
	s := new(scan)
	sum := make([]float32, detailSide*detailSide)
	for i, octave := range []struct {
		cells  int
		weight float32
	}{{3, 0.6}, {7, 1}, {13, 0.75}, {29, 0.48}, {59, 0.28}, {113, 0.15}} {
		l := lattice{octave.cells, octave.cells, hash(uint32(i) + 5)}
		for y := range detailSide {
			s.v = (float32(y) + 0.5) / detailSide
			s.addNoise(sum[y*detailSide:][:detailSide], l, octave.weight)
		}
	}
	return sum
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
