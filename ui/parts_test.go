package ui

import (
	"slices"
	"testing"

	"patina/ui/editor"
)

func TestAHiddenPartIsNotClickedAndComesBackWithUndo(t *testing.T) {
	w := openTwoCubes(t)
	right := pointOnPart(w, 1)
	w.Shell.SelectPart(1)
	w.Command("Hide this part")
	w.Settle()
	w.Shell.SelectPart(0)
	w.Drag(right)
	w.Settle()
	if d := w.Shell.Document(); w.Shell.Selection.Part != 0 || !slices.Equal(d.DrawnParts(), []int{0}) || len(d.BakedParts()) != 2 {
		t.Errorf("part %d is selected, %v are drawn and %v baked", w.Shell.Selection.Part, d.DrawnParts(), d.BakedParts())
	}
	w.Shell.RunAction(editor.UndoAction)
	w.Settle()
	w.Drag(right)
	w.Until("a click to select the right cube", func() bool { return w.Shell.Selection.Part == 1 })
}
