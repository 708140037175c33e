package noise

import (
	"math"
	"testing"
)

func TestDetailBlotchesAreEvenAndGrainIsUnbiased(t *testing.T) {
	var counts [256]int
	var grain float64
	pix := Detail().Pix
	for i := 0; i < len(pix); i += 4 {
		counts[pix[i+3]]++
		grain += float64(pix[i]) + float64(pix[i+1]) + float64(pix[i+2])
	}
	for level, count := range counts {
		if count != len(pix)/4/256 {
			t.Fatalf("level %d occurs %d times", level, count)
		}
	}
	if mean := grain / float64(len(pix)/4*3); math.Abs(mean-127.5) > 1 {
		t.Errorf("the grain's mean is %.1f", mean)
	}
}

func TestDetailBlotchesTile(t *testing.T) {
	d := Detail()
	step := func(from, to int) (sum float64) {
		for i := range detailSide {
			sum += math.Abs(float64(d.At(from, i)[3])-float64(d.At(to, i)[3])) + math.Abs(float64(d.At(i, from)[3])-float64(d.At(i, to)[3]))
		}
		return sum
	}
	if seam, far := step(detailSide-1, 0), step(0, detailSide/2); seam > far/3 {
		t.Errorf("texels across the seam differ by %.0f, and unrelated ones by %.0f", seam, far)
	}
}
