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
			words[i] = uint16(rng.Uint32())
			other[i] = rng.Float32()
			weight[i] = rng.Float32()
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

func TestNormalizeGivesUnitVectorsWithTheSameBitsAsThePlainLoop(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	var before, together [3][]float32
	for c := range before {
		for i := range 43 {
			before[c] = append(before[c], float32(rng.NormFloat64())*float32(i%5))
		}
		together[c] = slices.Clone(before[c])
	}
	Normalize(together[0], together[1], together[2])
	for i := range before[0] {
		Normalize(before[0][i:i+1], before[1][i:], before[2][i:])
		x, y, z := together[0][i], together[1][i], together[2][i]
		squared := x*x + y*y + z*z
		same := x == before[0][i] && y == before[1][i] && z == before[2][i]
		if !same || !(squared > 0.99999 && squared < 1.00001) {
			t.Errorf("vector %d is %v, %v, %v, and singly %v, %v, %v", i, x, y, z, before[0][i], before[1][i], before[2][i])
		}
	}
}

func TestAddFadedGivesTheSameBitsAsThePlainLoop(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	var p Knots
	for range 300 {
		p.Levels, p.Slopes = append(p.Levels, rng.Float32()), append(p.Slopes, rng.Float32())
	}
	for _, step := range []float32{0.01, 0.37, 1, 1.17, 2, 2.6} {
		start := rng.Float32()
		together := make([]float32, 99)
		AddFaded(together, p, start, step)
		for i, got := range together {
			var singly [1]float32
			AddFaded(singly[:], p, start+float32(float32(i)*step), step)
			if got != singly[0] {
				t.Fatalf("sample %d at a step of %v is %v, want %v", i, step, got, singly[0])
			}
		}
	}
	atKnot := make([]float32, 8)
	AddFaded(atKnot, p, 0, 1)
	if !slices.Equal(atKnot, p.Levels[:8]) {
		t.Errorf("at the knots it is %v, want their levels", atKnot)
	}
}
