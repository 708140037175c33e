package mips

import (
	"bytes"
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"patina/textures"
)

var (
	colour  = Rules{Light, Light, Light, Mean}
	normals = Rules{Normal, Normal, Normal, Mean}
	allSets = []Rules{{}, colour, normals, {Normal, Normal, Mean, Mean}, {Mean, Light, Code, Lobe}}
)

func painted(width, height int, texel func(x, y int) [4]uint8) *textures.Bytes {
	b := textures.New[uint8](width, height)
	for i := range width * height {
		*b.At(i%width, i/width) = texel(i%width, i/width)
	}
	return b
}

func noise(width, height int) *textures.Bytes {
	b := textures.New[uint8](width, height)
	_, _ = rand.NewChaCha8([32]byte{uint8(width), uint8(height)}).Read(b.Pix)
	return b
}

func checker(side int, a, b [4]uint8) *textures.Bytes {
	return painted(side, side, func(x, y int) [4]uint8 {
		if (x+y)%2 == 0 {
			return a
		}
		return b
	})
}

func last(chain []*textures.Bytes) [4]uint8 { return *chain[len(chain)-1].At(0, 0) }

func drawSize(t *rapid.T, label string) (width, height int) {
	return rapid.IntRange(1, 70).Draw(t, label+" width"), rapid.IntRange(1, 70).Draw(t, label+" height")
}

func TestEachRuleAveragesACheckerInItsOwnWay(t *testing.T) {
	got := last(Chain(checker(16, [4]uint8{}, [4]uint8{255, 255, 255, 255}), Rules{Mean, Light, Lobe, Code}))
	if want := [4]uint8{128, 188, 75, 0}; got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestChainsAreFullAndKeepAFlatColourEvenUnderAlphaZero(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		width, height := drawSize(t, "top")
		texel := [4]uint8{rapid.Uint8().Draw(t, "r"), rapid.Uint8().Draw(t, "g"), rapid.Uint8().Draw(t, "b"), 0}
		rules := rapid.SampledFrom([]Rules{{}, colour, {Lobe, Code, Cutout, Cutout}}).Draw(t, "rules")
		top := textures.Solid(width, height, texel)
		chain := Chain(top, rules)
		if len(chain) != Count(width, height) {
			t.Fatalf("%d levels", len(chain))
		}
		for i, level := range chain {
			want := textures.Solid(max(width>>i, 1), max(height>>i, 1), texel)
			if level.Width != want.Width || !bytes.Equal(level.Pix, want.Pix) {
				t.Fatalf("level %d is %v", i, level)
			}
		}
		width, height = drawSize(t, "resized")
		if got := Resize(top, width, height, rules, [2]bool{true, false}); !bytes.Equal(got.Pix, textures.Solid(width, height, texel).Pix) {
			t.Fatalf("resized to %v", got)
		}
	})
}

func TestTheLastLevelIsTheMeanOfEveryTexel(t *testing.T) {
	for _, size := range [][2]int{{512, 384}, {5, 3}, {129, 66}, {255, 1}} {
		top := noise(size[0], size[1])
		for y := range top.Height {
			top.At(top.Width-1, y)[0] = 255 // lost if an odd column is dropped
		}
		var sum float64
		for i := 0; i < len(top.Pix); i += 4 {
			sum += float64(top.Pix[i])
		}
		if got, want := last(Chain(top, Rules{}))[0], sum/float64(size[0]*size[1]); math.Abs(float64(got)-want) > 0.8 {
			t.Errorf("%v: got %d, want %.1f", size, got, want)
		}
	}
}

func TestNormalsStayUnitLengthAndApartFromAlpha(t *testing.T) {
	top := noise(96, 50)
	opaque := painted(96, 50, func(x, y int) [4]uint8 { p := *top.At(x, y); p[3] = 255; return p })
	plain, others := Chain(top, Rules{}), Chain(opaque, normals)
	for i, level := range Chain(top, normals)[1:] {
		for j := 0; j < len(level.Pix); j += 4 {
			p := level.Pix[j:]
			if textures.Abs(textures.NormalAt(p).Length()-1) > 0.9/127 {
				t.Fatalf("level %d has a normal %v", i+1, p[:3])
			}
			if !bytes.Equal(p[:3], others[i+1].Pix[j:j+3]) || p[3] != plain[i+1].Pix[j+3] {
				t.Fatalf("level %d mixes the normal with alpha", i+1)
			}
		}
	}
	flat := [4]uint8{128, 128, 255, 255}
	if got := last(Chain(textures.Solid(37, 64, flat), normals)); got != flat {
		t.Errorf("a flat normal became %v", got)
	}
}

func TestCodesNeverLandBetweenTheirFamilies(t *testing.T) {
	const green, clear = 159, 255
	top := noise(100, 64)
	codes := []uint8{0, 128, green, clear, clear}
	for i, v := range top.Pix {
		top.Pix[i] = codes[v%5]
	}
	rules := Rules{Code, Code, Code, Code}
	for _, level := range append(Chain(top, rules), Resize(top, 230, 41, rules, [2]bool{})) {
		for _, v := range level.Pix {
			if v > green && v < clear {
				t.Fatalf("%d×%d holds %d", level.Width, level.Height, v)
			}
		}
	}
}

func TestCutoutsKeepTheirCoverage(t *testing.T) {
	shapes := map[string]func(x, y float64) float64{
		"hard leaves": func(x, y float64) float64 { return 1e9 * (math.Sin(x/3+math.Sin(y/7))*math.Sin(y/5) - 0.5) },
		"soft leaves": func(x, y float64) float64 { return 2 * (math.Sin(x/9)*math.Sin(y/4+x/30) - 0.3) },
		"fine net":    func(x, y float64) float64 { return 1 - min(math.Mod(x, 8), math.Mod(y, 8)) },
		"pinholes":    func(x, y float64) float64 { return math.Mod(x, 4) + math.Mod(y, 2) },
	}
	coverage := func(b *textures.Bytes) float64 {
		return float64(histogramOf(b, 3).atLeast(passing)) / float64(b.Width*b.Height)
	}
	for name, shape := range shapes {
		top := painted(512, 384, func(x, y int) [4]uint8 {
			return [4]uint8{3: textures.Quantize[uint8](float32(shape(float64(x), float64(y))))}
		})
		rules := Rules{3: Cutout}
		for _, level := range append(Chain(top, rules)[:6], Resize(top, 100, 100, rules, [2]bool{})) {
			if got, want := coverage(level), coverage(top); math.Abs(got/want-1) > 0.02 {
				t.Errorf("%s at %d×%d covers %.3f, want %.3f", name, level.Width, level.Height, got, want)
			}
		}
	}
}

func TestATilingTextureStaysSeamless(t *testing.T) {
	repeated := func(b *textures.Bytes) *textures.Bytes {
		return painted(2*b.Width, 2*b.Height, func(x, y int) [4]uint8 { return *b.At(x%b.Width, y%b.Height) })
	}
	tile := noise(24, 18)
	wrap := [2]bool{true, true}
	for _, size := range [][2]int{{12, 9}, {7, 5}, {48, 72}} {
		small := Resize(tile, size[0], size[1], colour, wrap)
		large := Resize(repeated(tile), 2*size[0], 2*size[1], colour, wrap)
		if !bytes.Equal(repeated(small).Pix, large.Pix) {
			t.Errorf("at %v the edge differs from the middle of a repeated copy", size)
		}
	}
}

func TestUpdatingARectangleEqualsANewChain(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		top := noise(drawSize(t, "top"))
		rules := rapid.SampledFrom(allSets).Draw(t, "rules")
		chain := Chain(top, rules)
		x := rapid.IntRange(0, top.Width-1).Draw(t, "x")
		y := rapid.IntRange(0, top.Height-1).Draw(t, "y")
		changed := image.Rect(x, y, min(x+9, top.Width), min(y+4, top.Height))
		for y := changed.Min.Y; y < changed.Max.Y; y++ {
			clear(top.Row(y)[4*changed.Min.X : 4*changed.Max.X])
		}
		Update(chain, changed, rules)
		for i, want := range Chain(top, rules) {
			if !bytes.Equal(chain[i].Pix, want.Pix) {
				t.Fatalf("level %d is stale", i)
			}
		}
	})
}

func BenchmarkChain(b *testing.B) {
	even, odd := noise(2048, 2048), noise(2047, 2047)
	for _, c := range []struct {
		name  string
		top   *textures.Bytes
		rules Rules
	}{
		{"data", even, Rules{}},
		{"albedo", even, Rules{Light, Light, Light, Code}},
		{"normals", even, normals},
		{"cutout", even, Rules{3: Cutout}},
		{"odd", odd, colour},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				Chain(c.top, c.rules)
			}
		})
	}
}
