package looks

import (
	"path/filepath"
	"reflect"
	"testing"

	"patina/presets"
	"patina/stack"
	"patina/stack/palette"
	"patina/ui/shell/shelltest"
)

func TestEditingALookChangesOnlyWhatWasTouched(t *testing.T) {
	w := shelltest.Open(t, shelltest.PlainCube(t), Install)
	(&panel{Shell: w.Shell}).load("Foundry")
	w.Settle()
	look := func() *presets.Look { return w.Shell.Document().Styling.Look }
	shipped := look()
	want := shipped.Clone()

	w.Click("roof decayed")
	w.Click("Rows") // folds the list away, to make room
	w.Enter("Roughness value", "0.25")
	if got := look().Rows[2].Decayed[1].Roughness; got != 0.25 {
		t.Fatalf("the roughness is %g", got)
	}
	want.Rows[2].Decayed = look().Rows[2].Decayed
	if !reflect.DeepEqual(look(), want) || shipped.Rows[2].Decayed[1].Roughness == 0.25 {
		t.Error("the edit reached another block, or the built-in look")
	}

	w.Enter("Row name", "Wall")
	if look().Rows[2].Name != "roof" {
		t.Error("two rows share a name")
	}
	w.Click("Corrugated steel…")
	w.Type("gold")
	w.Await("Gold")
	w.Click("Gold")
	w.Settle()
	if row := look().Rows[2]; row.Library != "Gold" || row.Name != "roof" {
		t.Errorf("row %s is of %s", row.Name, row.Library)
	}

	w.Click("Rows")
	w.Click("Add a row")
	w.Click("Move the row up")
	if rows := look().Rows; len(rows) != len(shipped.Rows)+1 || rows[len(rows)-2].Name != "roof 2" {
		t.Errorf("%d rows, the last but one %s", len(rows), rows[len(rows)-2].Name)
	}

	w.Picked = filepath.Join(t.TempDir(), "mine.look")
	w.Click("Save…")
	w.Settle()
	if saved, err := palette.Find(w.Picked); err != nil || !reflect.DeepEqual(saved, look()) {
		t.Errorf("the saved look differs: %v", err)
	}
}

func TestTheRowInHandIsAtFirstTheSelectedPartsOwn(t *testing.T) {
	w := shelltest.Open(t, shelltest.PlainCube(t), Install)
	w.Shell.Edit("Assign", func(d *stack.Document) { d.Styling.AssignRow(0, "roof") })
	w.Command("Edit a look")
	w.Settle()
	w.Click("Rows")
	w.Enter("Roughness value", "0.125")
	if look := w.Shell.Document().Styling.Look; look.Rows[look.RowByName("roof")].Made[1].Roughness != 0.125 {
		t.Error("the edit went to a row that the part does not use")
	}
}
