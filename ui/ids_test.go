package ui

import (
	"testing"

	"patina/ui/editor"
	"patina/ui/shell/shelltest"
)

func TestEachActionIDNamesOneAction(t *testing.T) {
	w := shelltest.Open(t, shelltest.PlainCube(t), Features...)
	count := map[editor.ActionID]int{}
	for _, a := range w.Shell.Actions.All() {
		count[a.ID]++
	}
	ids := []editor.ActionID{editor.UndoAction, editor.RedoAction, editor.FindCommandAction, editor.ExportAction, editor.BrushAction}
	for _, id := range ids {
		if count[id] != 1 {
			t.Errorf("%d actions have the ID %q", count[id], id)
		}
	}
}
