package shell

import (
	"image"
	"math/rand/v2"
	"testing"

	"golang.org/x/image/draw"
)

func TestEnlargingIsBilinear(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		from := image.NewRGBA(image.Rect(0, 0, 1+random.IntN(20), 1+random.IntN(20)))
		for i := range from.Pix {
			from.Pix[i] = max(uint8(random.Uint32()), uint8(i%4/3*0xff))
		}
		full := image.Rectangle{Max: from.Rect.Max.Add(image.Pt(random.IntN(60), random.IntN(60)))}
		got, want := image.NewRGBA(full), image.NewRGBA(full)
		enlarge(got, from)
		draw.ApproxBiLinear.Scale(want, full, from, from.Rect, draw.Src, nil)
		for i := range got.Pix {
			if gap := int(got.Pix[i]) - int(want.Pix[i]); gap < -3 || gap > 3 {
				t.Fatalf("from %v to %v, byte %d is %d, not %d", from.Rect.Max, full.Max, i, got.Pix[i], want.Pix[i])
			}
		}
	}
}
