package dxt

import (
	"bytes"
	"math/rand/v2"
	"runtime"
	"testing"

	"patina/textures"
)

var (
	encodable = []Format{DXT1, DXT3, DXT5, DXT5nm, BC4, BC5, BC7}
	qualities = []Quality{Fast, Normal, Best}
)

// awkward returns an image whose every block is of a kind that strains the
// arithmetic: solid, nearly solid, clipped, two-coloured, steep or pure noise.
func awkward(rng *rand.Rand, width, height int) *textures.Bytes {
	img := textures.New[uint8](width, height)
	colorCounts := []int{1, 2, 3, 256}
	for top := 0; top < height; top += 4 {
		for left := 0; left < width; left += 4 {
			var place [16]int
			places := colorCounts[rng.IntN(4)]
			for i := range place {
				place[i] = rng.IntN(places) * 255 / max(places-1, 1)
			}
			for c := range 4 {
				from, reach, noise := rng.IntN(400)-72, 1<<rng.IntN(11), 1<<rng.IntN(10)>>rng.IntN(10)
				slope := rng.IntN(2*reach) - reach
				for i, t := range place {
					if x, y := left+i%4, top+i/4; x < width && y < height {
						img.At(x, y)[c] = uint8(min(max(from+slope*t/255+rng.IntN(noise+1), 0), 255))
					}
				}
			}
		}
	}
	return img
}

func encodeWith(tb testing.TB, k kernels, src *textures.Bytes, o Options) []byte {
	dst := make([]byte, o.Format.Size(src.Width, src.Height))
	if err := newEncoder(o, k).encodeImage(tb.Context(), dst, src, nil); err != nil {
		tb.Fatal(err)
	}
	return dst
}

func encode(tb testing.TB, src *textures.Bytes, o Options) []byte {
	blocks, err := Encode(tb.Context(), src, o, nil)
	if err != nil {
		tb.Fatal(err)
	}
	return blocks
}

func roundTrip(tb testing.TB, src *textures.Bytes, o Options) *textures.Bytes {
	return Decode(encode(tb, src, o), src.Width, src.Height, o.Format)
}

func TestEveryInstructionSetWritesTheSameBytes(t *testing.T) {
	for _, k := range vectorKernels() {
		t.Run(k.name, func(t *testing.T) { agreesWithPlainGo(t, k, 190, 101) })
	}
}

func agreesWithPlainGo(t *testing.T, k kernels, width, height int) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, f := range encodable {
		for _, q := range qualities {
			src := awkward(rng, width, height)
			if f == BC7 {
				makeOpaque(src.Pix[:len(src.Pix)/2])
			}
			o := Options{Format: f, Quality: q}
			if f != DXT1 {
				o.Weights = [3]float32{float32(rng.ExpFloat64()), float32(rng.ExpFloat64()), float32(rng.ExpFloat64())}
			}
			got, want := encodeWith(t, k, src, o), encodeWith(t, plainKernels, src, o)
			for i := 0; i < len(got); i += 8 {
				if !bytes.Equal(got[i:i+8], want[i:i+8]) {
					t.Errorf("%+v: at byte %d got %x, want %x", o, i, got[i:i+8], want[i:i+8])
					break
				}
			}
		}
	}
}

func TestCoreCountChangesNothing(t *testing.T) {
	src := awkward(rand.New(rand.NewPCG(3, 4)), 130, 200)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, o := range []Options{{Format: DXT5}, {Format: DXT5, Dither: true}, {Format: BC7}} {
		runtime.GOMAXPROCS(1)
		one := encode(t, src, o)
		runtime.GOMAXPROCS(7)
		if !bytes.Equal(one, encode(t, src, o)) {
			t.Errorf("%+v: seven cores differ from one", o)
		}
	}
}

func TestTilesMatchTheWholeTexture(t *testing.T) {
	src := awkward(rand.New(rand.NewPCG(5, 6)), 150, 70)
	grid := textures.Grid{Width: src.Width, Height: src.Height}
	for _, f := range encodable {
		for _, o := range []Options{{Format: f}, {Format: f, Dither: true}} {
			whole := encode(t, src, o)
			for i := range grid.Count() {
				r := grid.Bounds(i)
				var want []byte
				for y := r.Min.Y; y < r.Max.Y; y += 4 {
					want = append(want, whole[f.Size(src.Width, y)+f.Size(r.Min.X, 1):][:f.Size(r.Dx(), 1)]...)
				}
				if !bytes.Equal(EncodeTile(src, r, o), want) {
					t.Errorf("%+v: tile %d differs", o, i)
				}
			}
		}
	}
}
