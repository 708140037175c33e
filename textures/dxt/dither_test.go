package dxt

import (
	"math"
	"testing"

	"patina/textures"
)

// gradients are slow ramps, on which 5:6:5 endpoints show as bands.
func gradients() []*textures.Bytes {
	var images []*textures.Bytes
	for _, shade := range []func(x, y float64) [3]float64{
		func(x, _ float64) [3]float64 { return [3]float64{40 + 30*x, 60 + 25*x, 90 + 50*x} },
		func(_, y float64) [3]float64 { return [3]float64{100 + 40*y, 100 + 40*y, 100 + 40*y} },
		func(x, y float64) [3]float64 {
			return [3]float64{200 - 60*x, 80 + 50*y, 30 + 70*math.Hypot(x-0.5, y-0.5)}
		},
	} {
		img := textures.New[uint8](256, 256)
		for i := range 256 * 256 {
			v := shade(float64(i%256)/255, float64(i/256)/255)
			*img.At(i%256, i/256) = [4]uint8{uint8(v[0] + 0.5), uint8(v[1] + 0.5), uint8(v[2] + 0.5), 255}
		}
		images = append(images, img)
	}
	return images
}

// blurredPSNR measures what is left of the colour error after a binomial blur
// with a standard deviation of two texels.
func blurredPSNR(a, b *textures.Bytes) float64 {
	misses := make([]float64, len(a.Pix))
	for i := range misses {
		if i%4 != alpha {
			misses[i] = float64(a.Pix[i]) - float64(b.Pix[i])
		}
	}
	for range 16 {
		for _, step := range []int{4, 4 * a.Width} {
			for i := range len(misses) - step {
				misses[i] = (misses[i] + misses[i+step]) / 2
			}
		}
	}
	var sum float64
	for _, miss := range misses {
		sum += miss * miss
	}
	return 10 * math.Log10(255*255*float64(3*a.Width*a.Height)/sum)
}

func TestDitherKeepsTheLocalMean(t *testing.T) {
	thirdOfALevel := 20 * math.Log10(3*255)
	for i, src := range gradients() {
		for _, q := range []Quality{Fast, Normal} {
			plain := blurredPSNR(src, roundTrip(t, src, Options{Quality: q}))
			dithered := blurredPSNR(src, roundTrip(t, src, Options{Quality: q, Dither: true}))
			if dithered < thirdOfALevel || dithered < plain+2 {
				t.Errorf("gradient %d at %v: %.1f dB after a blur, and %.1f without dithering", i, q, dithered, plain)
			}
		}
	}
}

// BenchmarkDither reports mean PSNR as it is and after a small blur.
func BenchmarkDither(b *testing.B) {
	for name, load := range map[string]func(testing.TB) []*textures.Bytes{
		"gradients": func(testing.TB) []*textures.Bytes { return gradients() },
		"corpus":    func(tb testing.TB) []*textures.Bytes { return corpus(tb, "*") },
	} {
		b.Run(name, func(b *testing.B) {
			images := load(b)
			b.Run("plain", func(b *testing.B) { measureDither(b, images, Options{}) })
			b.Run("dithered", func(b *testing.B) { measureDither(b, images, Options{Dither: true}) })
		})
	}
}

func measureDither(b *testing.B, images []*textures.Bytes, o Options) {
	speed, blocks := ours(b, kernelSets[0], o).time(b, images)
	var blurred float64
	for i, img := range images {
		blurred += blurredPSNR(img, Decode(blocks[i], img.Width, img.Height, DXT1)) / float64(len(images))
	}
	b.ReportMetric(speed, "Mpixel/s")
	b.ReportMetric(meanPSNR(truncating, images, blocks, DXT1, red, green, blue), "dB")
	b.ReportMetric(blurred, "dB-blurred")
}
