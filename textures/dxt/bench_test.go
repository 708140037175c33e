package dxt

import (
	"fmt"
	"runtime"
	"slices"
	"testing"

	"patina/textures"
)

// contender encodes a whole image.
type contender struct {
	name   string
	format Format
	encode func(dst []byte, src *textures.Bytes)
}

func ours(b *testing.B, k kernels, o Options) contender {
	return contender{fmt.Sprint(k.name, "-", o.Quality), o.Format, func(dst []byte, src *textures.Bytes) {
		if err := newEncoder(o, k).encodeImage(b.Context(), dst, src, nil); err != nil {
			b.Error(err)
		}
	}}
}

// The peers, stb_dxt first, are only there with the build tag "peers".
var colorPeers, rampPeers []contender

// BenchmarkColor and BenchmarkRamp report speed on one thread, and the mean
// PSNR through a truncating and a rounding decoder:
//
//	go test -tags peers -run '^$' -bench 'Color|Ramp' ./textures/dxt
func BenchmarkColor(b *testing.B) { race(b, colorPeers, corpus(b, "*"), DXT1, red, green, blue) }

func BenchmarkRamp(b *testing.B) { race(b, rampPeers, roughnessMaps(b), BC4, red) }

// BenchmarkBC7 has stb_dxt as a yardstick for speed alone. Its decibels are those of DXT1.
func BenchmarkBC7(b *testing.B) {
	yardstick := colorPeers[:min(len(colorPeers), 1)]
	b.Run("RGB", func(b *testing.B) { race(b, yardstick, corpus(b, "*"), BC7, red, green, blue) })
	b.Run("RGBA", func(b *testing.B) { race(b, yardstick, packedMaps(b), BC7, red, green, blue, alpha) })
}

func race(b *testing.B, peers []contender, images []*textures.Bytes, f Format, channels ...int) {
	contenders := slices.Clone(peers)
	for _, k := range kernelSets {
		for _, q := range qualities {
			contenders = append(contenders, ours(b, k, Options{Format: f, Quality: q}))
		}
	}
	var stbSpeed float64
	for _, c := range contenders {
		b.Run(c.name, func(b *testing.B) {
			speed, blocks := c.time(b, images)
			if c.name == "stb_dxt" {
				stbSpeed = speed
			}
			if stbSpeed > 0 {
				b.ReportMetric(speed/stbSpeed, "×stb")
			}
			b.ReportMetric(speed, "Mpixel/s")
			b.ReportMetric(meanPSNR(truncating, images, blocks, c.format, channels...), "dB")
			b.ReportMetric(meanPSNR(rounding, images, blocks, c.format, channels...), "dB-rounding")
		})
	}
}

func (c contender) time(b *testing.B, images []*textures.Bytes) (megapixelsPerSecond float64, blocks [][]byte) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	texels := 0
	for _, img := range images {
		blocks = append(blocks, make([]byte, c.format.Size(img.Size())))
		texels += img.Width * img.Height
	}
	for b.Loop() {
		for i, img := range images {
			c.encode(blocks[i], img)
		}
	}
	return float64(texels*b.N) / b.Elapsed().Seconds() / 1e6, blocks
}
