package bake

import (
	"image"
	"math"
	"os"
	"path/filepath"
	"testing"

	"patina/materials/layers"
	"patina/stack"
	"patina/stack/importers"
	"patina/stack/samples"
	"patina/textures"
	"patina/textures/imagefile"
)

func corpus(tb testing.TB, name string) string {
	root := os.Getenv("PATINA_CORPUS")
	if root == "" {
		tb.Skip("PATINA_CORPUS is not set")
	}
	return filepath.Join(root, name)
}

func tower(tb testing.TB) *stack.Document {
	doc, _, err := importers.Open(tb.Context(), corpus(tb, "files/meshes/0ad-aristeia/art/meshes/structural/egyptian_tower.dae"))
	if err != nil {
		tb.Fatal(err)
	}
	return doc
}

// The reference is from Blender Cycles at 1,024 samples, and the limit is its own error at 64.
func TestTowerOcclusionMatchesCycles(t *testing.T) {
	img, err := imagefile.Read(corpus(t, "reference/egyptian_tower-ao.png"))
	if err != nil {
		t.Fatal(err)
	}
	want := textures.Convert[uint8](img)
	got := textures.Convert[uint8](baked(t, tower(t), layers.OcclusionMap, func(o *Options) { o.Size = want.Width }))
	var squares, count float64
	for y := 1; y < want.Height-1; y++ {
		for x := 1; x < want.Width-1; x++ {
			if allOpaque(want, image.Rect(x-1, y-1, x+2, y+2)) {
				squares, count = squares+math.Pow(float64(got.At(x, y)[0])-float64(want.At(x, y)[0]), 2), count+1
			}
		}
	}
	rms := math.Sqrt(squares / count)
	if t.Logf("%.2f/255 RMS over %.0f texels", rms, count); !(rms <= 3.2) {
		t.Error("want at most 3.2")
	}
}

func allOpaque(b *textures.Bytes, r image.Rectangle) (opaque bool) {
	opaque = true
	eachOfTile(r, func(x, y, _ int) { opaque = opaque && b.At(x, y)[3] == 255 })
	return opaque
}

func BenchmarkMap(b *testing.B) {
	for _, name := range Maps {
		b.Run("sample/"+string(name), func(b *testing.B) { benchmarkMap(b, samples.Open("sample"), name) })
	}
	b.Run("tower/ao", func(b *testing.B) { benchmarkMap(b, tower(b), layers.OcclusionMap) })
}

func benchmarkMap(b *testing.B, doc *stack.Document, name layers.Map) {
	options := DefaultOptions()
	options.Size = 1024
	for b.Loop() {
		if _, err := Map(b.Context(), doc, firstObject, name, options, nil, nil); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkOpeningTheSample(b *testing.B) {
	doc := samples.Open("sample")
	b.Run("first draft", func(b *testing.B) {
		for b.Loop() {
			j := newWorld(doc).mapJob(firstObject, layers.OcclusionMap, quickOptions(doc.Sheet(firstObject), layers.OcclusionMap))
			if err := j.sketch(b.Context(), func(Result) {}); err != nil {
				b.Fatal(err)
			}
		}
	})
	b.Run("finished", func(b *testing.B) {
		for b.Loop() {
			if _, err := Missing(b.Context(), doc, nil, nil); err != nil {
				b.Fatal(err)
			}
		}
	})
}

func BenchmarkGlow(b *testing.B) {
	doc := samples.Open("sample")
	for b.Loop() {
		if _, err := Glow(b.Context(), doc, 0, DefaultOptions(), nil, nil); err != nil {
			b.Fatal(err)
		}
	}
}
