package samples

import (
	"testing"

	"patina/assets/raster"
	"patina/materials"
	"patina/stack/composite"
)

func TestEverySampleIsAWholeDocumentWithItsOwnTexels(t *testing.T) {
	for _, name := range Names {
		doc := Open(name)
		if err := doc.Validate(); err != nil {
			t.Errorf("%s: %v", name, err)
		}
		if faults := raster.Check(doc.Model, raster.AllParts(doc.Model), int(materials.ObjectUV)); faults.Share() > 0.001 {
			t.Errorf("%s has object UVs with faults: %+v", name, faults)
		}
	}
	if Open("nothing") != nil {
		t.Error("an unknown name opened")
	}
}

func BenchmarkShrine(b *testing.B) {
	doc := Open("sample")
	b.Run("build", func(b *testing.B) {
		for b.Loop() {
			Open("sample")
		}
		b.ReportMetric(float64(doc.Model.Triangles()), "triangles")
	})
	b.Run("composite", func(b *testing.B) {
		for b.Loop() {
			_, _ = composite.Of(b.Context(), doc)
		}
	})
}
