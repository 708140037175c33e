package bake_test

import (
	"context"
	"math"
	"os"
	"path/filepath"
	"testing"

	"patina/materials"
	"patina/materials/layers"
	"patina/stack"
	"patina/stack/bake"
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
	got := textures.Convert[uint8](bakeAt(t, tower(t), layers.OcclusionMap, want.Width))
	var squares, count float64
	for y := 1; y < want.Height-1; y++ {
		for x := 1; x < want.Width-1; x++ {
			if interior(want, x, y) {
				squares += math.Pow(float64(got.At(x, y)[0])-float64(want.At(x, y)[0]), 2)
				count++
			}
		}
	}
	rms := math.Sqrt(squares / count)
	t.Logf("%.2f/255 RMS over %.0f texels", rms, count)
	if !(rms <= 3.2) {
		t.Error("want at most 3.2")
	}
}

// interior reports whether a texel and all eight around it are covered.
func interior(b *textures.Bytes, x, y int) bool {
	for i := range 9 {
		if b.At(x+i%3-1, y+i/3-1)[3] < 255 {
			return false
		}
	}
	return true
}

func bakeAt(tb testing.TB, doc *stack.Document, name layers.Map, size int) textures.Image {
	options := bake.DefaultOptions()
	options.Size = size
	result, err := bake.Map(tb.Context(), doc, stack.SheetID{Set: materials.ObjectUV}, name, options, nil, nil)
	if err != nil {
		tb.Fatal(err)
	}
	return result.Image
}

func BenchmarkMap(b *testing.B) {
	for _, name := range bake.Maps {
		b.Run("sample/"+string(name), func(b *testing.B) { benchmarkMap(b, samples.Open("sample"), name) })
	}
	b.Run("tower/ao", func(b *testing.B) { benchmarkMap(b, tower(b), layers.OcclusionMap) })
}

func benchmarkMap(b *testing.B, doc *stack.Document, name layers.Map) {
	for b.Loop() {
		bakeAt(b, doc, name, 1024)
	}
}

func BenchmarkMissingOcclusion(b *testing.B) {
	doc := samples.Open("sample").Clone()
	delete(doc.Objects[0].Maps, layers.OcclusionMap)
	b.Run("first draft", func(b *testing.B) {
		for b.Loop() {
			ctx, stop := context.WithCancel(b.Context())
			if _, err := bake.Missing(ctx, doc, nil, func(bake.Result) { stop() }); err == nil {
				b.Fatal("no draft came")
			}
		}
	})
	b.Run("finished", func(b *testing.B) {
		for b.Loop() {
			if _, err := bake.Missing(b.Context(), doc, nil, nil); err != nil {
				b.Fatal(err)
			}
		}
	})
}

func BenchmarkGlow(b *testing.B) {
	doc := samples.Open("sample")
	for b.Loop() {
		if _, err := bake.Glow(b.Context(), doc, 0, bake.DefaultOptions(), nil, nil); err != nil {
			b.Fatal(err)
		}
	}
}
