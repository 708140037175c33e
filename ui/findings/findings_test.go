package findings

import (
	"testing"

	"gioui.org/io/key"

	"patina/materials"
	"patina/materials/layers"
	"patina/stack"
	"patina/ui/shell/shelltest"
)

func TestAFaultIsListedAndMarkedUntilItIsUndone(t *testing.T) {
	w := shelltest.Open(t, "plane", Install)
	listed := func() bool {
		_, ok := w.Lookup(materials.TooDark.Info().Cause)
		return ok
	}
	w.Shell.Edit("Blacken", func(d *stack.Document) { d.Materials[0].Fill(materials.Albedo, layers.Flat(0)) })
	w.Until("the finding", listed)

	w.Key("V", key.ModShift)
	red := materials.Impossible.Color().SRGB()
	marked := func() bool {
		marks := w.Shell.View.Shown.Overlay[stack.SheetID{}]
		return marks != nil && marks.At(0, 0) == [4]uint8{red[0], red[1], red[2], 255}
	}
	w.Until("the marks", marked)

	w.Shell.Go(0)
	w.Until("both to go", func() bool { return !listed() && !marked() })
}

func TestOneClickBringsAColourWithinItsLimit(t *testing.T) {
	for button, level := range map[string]float32{"Lift the darks": 0, "Dim the brights": 1} {
		w := shelltest.Open(t, shelltest.PlainCube(t), Install)
		offered := func() bool {
			_, ok := w.Lookup(button)
			return ok
		}
		w.Shell.Edit("Spoil", func(d *stack.Document) {
			d.Materials[0].Fill(materials.Albedo, layers.Flat(level))
			d.Materials[0].Fill(materials.Purity, layers.Flat(0))
		})
		w.Await(button)
		w.Click(button)
		w.Until("the finding to go", func() bool { return !offered() })
	}
}
