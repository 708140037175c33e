package dxt

import (
	"cmp"
	"math"
	"slices"
	"testing"

	"patina/textures"
)

// BenchmarkNeighbourAxes is why the encoder does not seed hard blocks with
// their neighbours' axes. It gives the worst tenth of blocks a second search,
// either along those four axes or at the best quality, which costs about the
// same, and reports what each adds to the normal quality's mean PSNR.
func BenchmarkNeighbourAxes(b *testing.B) {
	images := corpus(b, "*")
	for b.Loop() {
		var seeded, deeper float64
		for _, img := range images {
			s, d := secondSearchGains(img)
			seeded, deeper = seeded+s, deeper+d
		}
		b.ReportMetric(seeded/float64(len(images)), "dB-from-neighbours")
		b.ReportMetric(deeper/float64(len(images)), "dB-from-best")
	}
}

func secondSearchGains(img *textures.Bytes) (seeded, deeper float64) {
	j := job{pix: img.Pix, stride: 4 * img.Width, weights: integerWeights([3]float32{})}
	columns, count := img.Width/4, img.Width*img.Height/16
	block := func(i int) *colorBlock {
		i = (i + count) % count
		j.queue[0].source = uint32(i/columns*4*j.stride + i%columns*16)
		return j.colorBlock(0)
	}
	errorAlong := func(i, axisOf int, q Quality) float64 {
		b := block(i)
		return b.squaredError(b.searchAlong(block(axisOf).principalAxis(2), &colorPlans[q]).endpoints)
	}
	errors, order, total := make([]float64, count), make([]int, count), 0.0
	for i := range errors {
		errors[i], order[i] = errorAlong(i, i, Normal), i
		total += errors[i]
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(errors[b], errors[a]) })
	for _, i := range order[:count/10] {
		least := errors[i]
		for _, neighbour := range []int{i - 1, i + 1, i - columns, i + columns} {
			least = min(least, errorAlong(i, neighbour, Normal))
		}
		seeded, deeper = seeded+errors[i]-least, deeper+max(errors[i]-errorAlong(i, i, Best), 0)
	}
	return 10 * math.Log10(total/(total-seeded)), 10 * math.Log10(total/(total-deeper))
}

func (b *colorBlock) squaredError(e endpoints) (sum float64) {
	colors := e.palette()
	for i, rank := range b.rankByDistance(e) {
		for c, v := range colors[rank] {
			sum += float64((v - b.channels[c][i]) * (v - b.channels[c][i]))
		}
	}
	return sum
}
