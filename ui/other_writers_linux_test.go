package ui

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"gioui.org/io/key"

	"patina/materials/layers"
	"patina/stack"
	"patina/stack/project"
	"patina/ui/shell/shelltest"
)

func TestRecoveredWorkAsksBeforeReplacingALaterSave(t *testing.T) {
	folder := t.TempDir()
	cube := shelltest.PlainCube(t)
	w := shelltest.OpenIn(t, folder, cube, Features...)
	slide(w, "Purity", -1)
	w.Close()
	other := open(t, cube)
	slide(other, "Smoothness", 2)
	other.Key("S", key.ModShortcut)
	other.Settle()
	stamp := project.StampOf(cube)

	w = shelltest.OpenIn(t, folder, cube, Features...)
	w.Click("Recover")
	w.Settle()
	w.Key("S", key.ModShortcut)
	w.Settle()
	if _, asks := w.Lookup("Replace it"); !asks || project.StampOf(cube) != stamp {
		t.Error("the other window's save was replaced")
	}
}

func TestTheLastOfTwoQuickSavesWins(t *testing.T) {
	cube := shelltest.PlainCube(t)
	w := open(t, cube)
	light := w.Shell.Document()
	w.Shell.Edit("Slow to save", func(d *stack.Document) {
		for range 20_000 {
			d.Materials[0].Layers = append(d.Materials[0].Layers, layers.New("Empty", layers.Channels{}))
		}
	})
	w.Command("Save")
	w.Shell.Commit("Quick to save", light)
	w.Command("Save")
	w.Settle()
	saved, err := project.Load(cube)
	must(t, err)
	if len(saved.Materials[0].Layers) != 1 || w.Shell.History.Unsaved() {
		t.Errorf("the file has %d layers", len(saved.Materials[0].Layers))
	}
}

const (
	seat = "o Seat\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"
	leg  = "o Leg\nv 0 0 1\nv 1 0 1\nv 0 1 1\nf 4 5 6\n"
)

// openChair returns once the window reloads the model when it is saved.
func openChair(t *testing.T) (w *shelltest.Window, write func(text string)) {
	path := filepath.Join(t.TempDir(), "chair.obj")
	write = func(text string) { must(t, os.WriteFile(path, []byte(text), 0o666)) }
	write(seat + leg)
	w = open(t, path)
	w.Shell.Edit("Iron leg", func(d *stack.Document) {
		d.Parts[1].Material = len(d.Materials)
		d.Materials = append(d.Materials, stack.NewMaterial("Iron"))
		for _, id := range d.Sheets() {
			d.Sheet(id).Resize(32)
		}
	})
	w.Settle()
	var wrote time.Time
	w.Until("a first reload", func() bool {
		if time.Since(wrote) > time.Second {
			wrote = time.Now()
			write(strings.Replace(seat, "Seat", "Top", 1) + leg)
		}
		return w.Shell.Document().Model.Parts[0].Name == "Top"
	})
	return w, write
}

func TestAHalfWrittenModelCostsNoPartItsMaterial(t *testing.T) {
	t.Parallel()
	w, write := openChair(t)
	write(seat)
	began := time.Now()
	w.Until("the writer's pause", func() bool { return time.Since(began) > time.Second })
	write(seat + leg)
	w.Until("the reload", func() bool {
		parts := w.Shell.Document().Model.Parts
		return len(parts) == 2 && parts[0].Name == "Seat"
	})
	if d := w.Shell.Document(); d.Materials[d.Parts[1].Material].Name != "Iron" {
		t.Errorf("the leg uses %s", d.Materials[d.Parts[1].Material].Name)
	}
}

func TestABrokenOrDeletedSourceIsNamedAndChangesNothing(t *testing.T) {
	t.Parallel()
	w, write := openChair(t)
	model, path := w.Shell.Document().Model, w.Shell.Document().Origin
	write(seat + "f 1 2 9")
	w.Until("word of the damage", func() bool { return told(w, path, "line 6") })
	must(t, os.Remove(path))
	w.Until("word of the deletion", func() bool { return told(w, path, "deleted") })
	w.Settle()
	if w.Shell.Document().Model != model {
		t.Error("the document changed")
	}
}
