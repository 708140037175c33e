package dxt

import (
	"bytes"
	"context"
	"errors"
	"math/rand/v2"
	"testing"

	"patina/textures"
)

// everyWay runs a check at each quality, dithered, and with lopsided weights.
func everyWay(f Format, check func(Options)) {
	for _, q := range qualities {
		check(Options{Format: f, Quality: q})
		check(Options{Format: f, Quality: q, Weights: [3]float32{0, 1, 0.1}})
	}
	check(Options{Format: f, Dither: true})
}

func blocksOf(count int, texel func(block, t int) [4]uint8) *textures.Bytes {
	img := textures.New[uint8](4*count, 4)
	for i := range 16 * count {
		*img.At(i/16*4+i%4, i%16/4) = texel(i/16, i%16)
	}
	return img
}

func TestFullAndEmptyChannelsStaySo(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 8))
	src := awkward(rng, 4096, 4)
	pinned := func(x, c int) bool { return x/4>>c&1 == 1 }
	for i := range src.Pix {
		if x, c := i/4%src.Width, i%4; pinned(x, c) {
			src.Pix[i] = uint8(x / 64 >> c & 1 * 255)
		}
	}
	for _, f := range []Format{DXT3, DXT5} {
		everyWay(f, func(o Options) {
			for _, d := range []decoder{truncating, rounding} {
				for i, v := range d.decode(encode(t, src, o), src.Width, src.Height, f).Pix {
					if pinned(i/4%src.Width, i%4) && v != src.Pix[i] {
						t.Fatalf("%+v: byte %d went from %d to %d", o, i, src.Pix[i], v)
					}
				}
			}
		})
	}
}

func TestTwoSaturatedColoursAreExact(t *testing.T) {
	for others := 1; others < 16; others += 7 {
		src := blocksOf(256, func(block, t int) (texel [4]uint8) {
			if t < others {
				block >>= 4
			}
			for c := range texel {
				texel[c] = uint8(block >> c & 1 * 255)
			}
			return texel
		})
		everyWay(DXT5, func(o Options) {
			if !bytes.Equal(roundTrip(t, src, o).Pix, src.Pix) {
				t.Errorf("%+v: %d texels of a second colour are not exact", o, others)
			}
		})
	}
}

func TestAnyTwoEndpointColoursAreExact(t *testing.T) {
	rng := rand.New(rand.NewPCG(9, 10))
	var two [2][4]uint8
	src := blocksOf(2000, func(_, t int) [4]uint8 {
		if t < 2 {
			c := unpack565(uint16(rng.Int()))
			two[t] = [4]uint8{uint8(c[red]), uint8(c[green]), uint8(c[blue]), uint8(rng.Int())}
			return two[t]
		}
		return two[rng.IntN(2)]
	})
	everyWay(DXT5, func(o Options) {
		if got := roundTrip(t, src, o); !bytes.Equal(got.Pix, src.Pix) {
			t.Errorf("%+v: %.1f dB", o, psnr(src, got, red, green, blue, alpha))
		}
	})
}

func TestSolidBlocksAreAsNearAsAnyEndpointsGet(t *testing.T) {
	src := blocksOf(256, func(block, _ int) [4]uint8 { v := uint8(block); return [4]uint8{v, v * 7, 255 - v, v} })
	got := roundTrip(t, src, Options{Format: DXT5, Quality: Fast})
	for x := 0; x < src.Width; x += 4 {
		for c, bits := range channelBits {
			want, least := int32(src.At(x, 0)[c]), int32(255)
			for i := range int32(1) << (2 * bits) {
				least = min(least, distance(want, (2*expand(i>>bits, c)+expand(i%(1<<bits), c))/3))
			}
			if miss := distance(want, int32(got.At(x, 0)[c])); miss != least || miss > 1 {
				t.Errorf("%d in channel %d is %d off, and could be %d", want, c, miss, least)
			}
		}
		if got.At(x, 0)[alpha] != src.At(x, 0)[alpha] {
			t.Errorf("alpha %d became %d", src.At(x, 0)[alpha], got.At(x, 0)[alpha])
		}
	}
}

func TestExplicitAlphaRoundsToNearest(t *testing.T) {
	src := blocksOf(16, func(block, t int) [4]uint8 { return [4]uint8{alpha: uint8(16*block + t)} })
	for i, v := range roundTrip(t, src, Options{Format: DXT3}).Pix {
		if distance(int32(v), int32(src.Pix[i])) > 8 {
			t.Errorf("%d became %d", src.Pix[i], v)
		}
	}
}

func TestDXT1IsAlwaysOpaque(t *testing.T) {
	src := awkward(rand.New(rand.NewPCG(11, 12)), 128, 128)
	everyWay(DXT1, func(o Options) {
		blocks := encode(t, src, o)
		for ; len(blocks) > 0; blocks = blocks[8:] {
			var asDXT1, asDXT5 texels
			truncating.color(&asDXT1, blocks, true)
			truncating.color(&asDXT5, blocks, false)
			if asDXT1 != asDXT5 {
				t.Fatalf("%+v: %x needs the three-colour mode", o, blocks[:8])
			}
		}
	})
}

func TestRaggedEdgesSeeOnlyTheirOwnTexels(t *testing.T) {
	for width := 1; width < 10; width++ {
		for height := 1; height < 10; height++ {
			src := textures.Solid(width, height, [4]uint8{255, 130, 0, 200})
			*src.At(width-1, height-1) = [4]uint8{66, 0, 255, 31}
			everyWay(DXT5, func(o Options) {
				if !bytes.Equal(roundTrip(t, src, o).Pix, src.Pix) {
					t.Errorf("%d×%d, %+v: two colours are not exact", width, height, o)
				}
			})
		}
	}
}

func TestWeightsMoveErrorToOtherChannels(t *testing.T) {
	src := awkward(rand.New(rand.NewPCG(13, 14)), 128, 128)
	for _, q := range qualities {
		for c := range 3 {
			weights := [3]float32{1, 1, 1}
			weights[c] = 10
			equal, favoured := roundTrip(t, src, Options{Quality: q}), roundTrip(t, src, Options{Quality: q, Weights: weights})
			if gain := psnr(src, favoured, c) - psnr(src, equal, c); gain < 1 {
				t.Errorf("%v: channel %d gains only %.2f dB", q, c, gain)
			}
		}
	}
}

func TestEncodeStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	_, err := Encode(ctx, textures.New[uint8](4, textures.MaxSide), Options{}, func(done float32) {
		cancel()
		if done == 1 {
			t.Error("it went on to the end")
		}
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestSignedBlocksDecodeAroundMidGrey(t *testing.T) {
	const one, minusOne, indices012 = 127, 0x81, 0b010_001_000
	got := Decode([]byte{one, minusOne, indices012, 8: 0, minusOne, indices012, 15: 0}, 3, 1, BC5Signed)
	if want := []byte{255, 128, 0, 255, 1, 1, 0, 255, 218, 109, 0, 255}; !bytes.Equal(got.Pix, want) {
		t.Errorf("got %v, want %v", got.Pix, want)
	}
}
