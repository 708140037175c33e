package spheres

import (
	"image"
	"testing"

	"patina/materials"
	"patina/stack/composite"
	"patina/stack/samples"
)

func sampleSubject(t testing.TB) Subject {
	doc := samples.Open("sample").WithFlatDecay().Clone()
	for _, id := range doc.Sheets() {
		doc.Sheet(id).Resize(64)
	}
	c, err := composite.Of(t.Context(), doc)
	if err != nil {
		t.Fatal(err)
	}
	return SubjectOf(c, doc.Parts[doc.FirstPart].Material, 34)
}

func meanGap(a, b *image.RGBA) (mean float64) {
	for i := range a.Pix {
		mean += float64(max(a.Pix[i], b.Pix[i])-min(a.Pix[i], b.Pix[i])) / float64(len(a.Pix))
	}
	return mean
}

func TestTheSampleOpensOnAPartWhereAllThreeShow(t *testing.T) {
	strips, err := Draw(t.Context(), sampleSubject(t), nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range Channels {
		pictures := strips.Of(c)
		gap := meanGap(pictures[0], pictures[len(pictures)-1])
		if reason := strips.WhyNoEffect(c); reason != "" || gap < 2 {
			t.Errorf("the ends of %v differ by %.1f levels. %s", c, gap, reason)
		}
	}
	if middle := strips.Of(materials.Purity)[0].RGBAAt(17, 17); middle.R < 3*middle.G {
		t.Errorf("red lacquer is drawn as %v", middle)
	}
}

func BenchmarkDraw(b *testing.B) {
	subject := sampleSubject(b)
	for b.Loop() {
		_, _ = Draw(b.Context(), subject, nil)
	}
}
