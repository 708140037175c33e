package vector

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// A run of one never fills a vector, so it takes the plain loop.
func TestVectorsGiveTheSameBitsAsThePlainLoops(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for length := range 40 {
		words, other, weight := make([]uint16, length), make([]float32, length), make([]float32, length)
		for i := range length {
			words[i], other[i], weight[i] = uint16(rng.Uint32()), rng.Float32(), rng.Float32()
		}
		run := func(dst []float32, from int) {
			Widen(dst, words[from:], 1.0/65535)
			Stretch(dst, 0.7, 0.1)
			Mix(dst, dst, other[from:], weight[from:])
		}
		together, singly := make([]float32, length+1), make([]float32, length+1)
		run(together[:length], 0)
		for i := range length {
			run(singly[i:i+1], i)
		}
		if !slices.Equal(together, singly) {
			t.Errorf("a run of %d gives %v, want %v", length, together, singly)
		}
	}
}
