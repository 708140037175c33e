package viewport

import (
	"image"
	"slices"
	"testing"

	"patina/assets/shapes"
	"patina/materials"
	"patina/materials/layers"
	"patina/presets"
	"patina/stack"
	"patina/textures/noise"
)

func TestTheShadersForPeakDrawWhatTheWholeOneDoes(t *testing.T) {
	doc := stack.New("Ball", shapes.Sphere())
	for _, id := range doc.Sheets() {
		doc.Sheet(id).Resize(32)
	}
	doc.Materials[0].Fill(materials.Albedo, layers.Source{Pattern: noise.Pattern{Kind: "fractal", Scale: 4}})
	aged := doc.Clone()
	aged.Objects[0].Fill(materials.Ageing, layers.Flat(0.5))
	renderer := newRig(t).renderer()
	draw := func(doc *stack.Document, c presets.Condition) ([]uint8, part) {
		picture, err := renderer.Render(t.Context(), sceneOf(t, doc, image.Pt(48, 48), c), 1, nil)
		if err != nil {
			t.Fatal(err)
		}
		return picture.Pix, renderer.pipeline.right.parts[0]
	}
	for _, doc := range []*stack.Document{doc, aged} {
		quick, pt := draw(doc, presets.Condition{})
		whole, _ := draw(doc.WithFlatDecay(), presets.Condition{Dust: 1e-9})
		near := func(a, b uint8) bool { return max(a, b)-min(a, b) <= 1 }
		if !pt.pristine || pt.plain != (doc != aged) || !slices.EqualFunc(quick, whole, near) {
			t.Errorf("pristine %v, plain %v: the picture differs, or that is the wrong shader", pt.pristine, pt.plain)
		}
	}
}
