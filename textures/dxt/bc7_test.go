package dxt

import (
	"bytes"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"patina/textures"
)

func makeOpaque(pix []uint8) {
	for i := alpha; i < len(pix); i += 4 {
		pix[i] = 255
	}
}

func TestSolidBC7BlocksAreExact(t *testing.T) {
	src := blocksOf(256, func(block, _ int) [4]uint8 {
		v := uint8(block)
		return [4]uint8{v, v * 7, 255 - v, v * 13}
	})
	if !bytes.Equal(roundTrip(t, src, Options{Format: BC7}).Pix, src.Pix) {
		t.Error("some are not")
	}
}

func TestOpaqueBC7BlocksStayOpaque(t *testing.T) {
	src := awkward(rand.New(rand.NewPCG(15, 16)), 128, 128)
	makeOpaque(src.Pix)
	everyWay(BC7, func(o Options) {
		if got := roundTrip(t, src, o); got.Pix[alpha] != 255 || textures.Varies(got)[alpha] {
			t.Errorf("%+v: alpha is not all 255", o)
		}
	})
}

// The search trusts its own figure for each trial, so a fault in packing would otherwise show only as lost quality.
func TestEveryBC7TrialDecodesToTheErrorThatItClaims(t *testing.T) {
	plan := bc7Plans()[Best]
	modes := map[int]bool{}
	for i, trials := range [][]trial{plan.opaque[0].trials, plan.translucent[0].trials} {
		src := awkward(rand.New(rand.NewPCG(17, 18)), 4*maxLanes, 4)
		if i == 0 {
			makeOpaque(src.Pix)
		}
		j := &bc7Job{job: job{pix: src.Pix, stride: 4 * src.Width, count: maxLanes}, scales: [4]int32{14, 16, 3, 16}}
		for lane := range maxLanes {
			j.queue[lane].source = uint32(16 * lane)
		}
		j.loadTexels()
		for _, trial := range trials {
			var o outcome
			j.try(&trial, &o, &plainBC7)
			for lane := range maxLanes {
				block := make([]byte, 16)
				trial.pack(&o, lane).put(block)
				modes[bits.TrailingZeros8(block[0])] = true
				var claimed int32
				for _, line := range o.lines {
					claimed += int32(line.cost[0][lane]) | int32(line.cost[1][lane])<<15
				}
				if got := weightedError(j, lane, block); got != claimed {
					t.Fatalf("%x is off by %d, not %d", block, got, claimed)
				}
			}
		}
	}
	if len(modes) != len(bc7Modes) {
		t.Errorf("only modes %v were tried", modes)
	}
}

func weightedError(j *bc7Job, lane int, block []byte) (sum int32) {
	var decoded texels
	decodeBC7(&decoded, block)
	for c, scale := range j.scales {
		for i, v := range j.values(lane, c) {
			miss := (int32(decoded[i][c]) - v) * scale
			sum += miss * miss
		}
	}
	return sum
}

func TestBC7GainsWithQualityAndBeatsDXT5(t *testing.T) {
	src := awkward(rand.New(rand.NewPCG(19, 20)), 128, 128)
	decibels := []float64{psnr(src, roundTrip(t, src, Options{Format: DXT5, Quality: Fast}), red, green, blue, alpha)}
	for _, q := range qualities {
		decibels = append(decibels, psnr(src, roundTrip(t, src, Options{Format: BC7, Quality: q}), red, green, blue, alpha))
	}
	if !slices.IsSorted(decibels[1:]) || decibels[0] > decibels[2] {
		t.Errorf("DXT5 and the three qualities give %.2f dB", decibels)
	}
}

func TestBC7WeightsMoveErrorToOtherChannels(t *testing.T) {
	src := awkward(rand.New(rand.NewPCG(21, 22)), 128, 128)
	for c := range 3 {
		weights := [3]float32{1, 1, 1}
		weights[c] = 10
		equal, favoured := roundTrip(t, src, Options{Format: BC7}), roundTrip(t, src, Options{Format: BC7, Weights: weights})
		if gain := psnr(src, favoured, c) - psnr(src, equal, c); gain < 1 {
			t.Errorf("channel %d gains only %.2f dB", c, gain)
		}
	}
}
