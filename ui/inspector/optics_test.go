package inspector

import (
	"testing"

	"patina/materials"
	"patina/materials/layers"
	"patina/stack"
	"patina/ui/shell/shelltest"
)

func TestAClickOnASpherePicksItsValueAsOneStep(t *testing.T) {
	w := shelltest.Open(t, shelltest.PlainCube(t), Install)
	w.Click("Gloss of diamond")
	w.Settle()
	optics := w.Shell.Composite().Materials[0][materials.OpticsMap].At(0, 0)
	_, step := w.Shell.History.Steps()
	if ior := materials.IOR(materials.Gloss.Info().Load(optics)[0]); ior < 2.41 || ior > 2.43 || step != 1 {
		t.Errorf("the IOR is %.2f after %d steps", ior, step)
	}
}

func TestASliderWithNoEffectSaysWhatWouldGiveItOne(t *testing.T) {
	const noCoat, nothingReflects = "No effect without a coat. Raise Purity.", "Nothing reflects. Raise Purity or MSpec."
	w := shelltest.Open(t, shelltest.PlainCube(t), Install)
	says := func(words string) bool {
		w.Settle()
		_, found := w.Lookup(words)
		return found
	}
	if says(noCoat) || says(nothingReflects) {
		t.Error("a coated material has a slider with no effect")
	}
	w.Click("Purity of clay")
	if !says(noCoat) || !says(nothingReflects) {
		t.Error("clay gives no reasons")
	}
	w.Shell.Edit("Metal", func(d *stack.Document) { d.Materials[0].Fill(materials.MSpec, layers.Flat(1)) })
	if !says(noCoat) || says(nothingReflects) {
		t.Error("on bare metal only Gloss has no effect")
	}
}
