package ui

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gioui.org/f32"
	"gioui.org/io/key"

	"patina/materials"
	"patina/stack"
	"patina/stack/project"
	"patina/ui/editor"
	"patina/ui/shell/shelltest"
)

func TestQuittingAsksAndSaves(t *testing.T) {
	w := openCube(t)
	slide(w, "Purity", -1)
	w.Key("Q", key.ModShortcut)
	w.Click("Cancel")
	w.Key("Q", key.ModShortcut)
	w.Click("Save")
	w.Settle()
	if w.Shell.Leaving {
		t.Fatal("the window closed though the question and then the file dialog were cancelled")
	}
	w.Picked = filepath.Join(t.TempDir(), "work")
	w.Key("Q", key.ModShortcut)
	w.Key(key.NameReturn, 0)
	w.Until("the window to close", func() bool { return w.Shell.Leaving })
	if again := open(t, w.Picked+project.Extension); level(again, materials.Purity, 0) != 0 {
		t.Error("the edit was not saved")
	}
}

func TestWorkDoneDuringTheLastSaveIsAskedAboutToo(t *testing.T) {
	w := open(t, shelltest.PlainCube(t))
	slide(w, "Purity", -1)
	w.Key("Q", key.ModShortcut)
	// No frame comes between these, so the save has not been heard from.
	w.Router.Queue(key.Event{Name: key.NameReturn})
	w.Frame()
	w.Shell.Edit("Rename", func(d *stack.Document) { d.Name = "Later" })
	w.Shell.Jobs.List[0].Cancel()
	w.Settle()
	if w.Shell.Leaving || w.Shell.Files.ChangedOnDisk() {
		t.Fatalf("leaving %v, and the save is taken for another window's %v", w.Shell.Leaving, w.Shell.Files.ChangedOnDisk())
	}
	w.Click("Save")
	w.Until("the window to close", func() bool { return w.Shell.Leaving })
	if name := open(t, w.Shell.Files.Path).Shell.Document().Name; name != "Later" {
		t.Errorf("the project is called %q", name)
	}
}

func TestSavingOverAnotherWindowsWorkAsks(t *testing.T) {
	w := openCube(t)
	w.Picked = filepath.Join(t.TempDir(), "shared.patina")
	w.Key("S", key.ModShortcut)
	w.Settle()
	other := open(t, w.Picked)
	slide(other, "Purity", -1)
	other.Key("S", key.ModShortcut)
	other.Settle()
	stamp := project.StampOf(w.Picked)
	w.Key("S", key.ModShortcut)
	w.Settle()
	if project.StampOf(w.Picked) != stamp {
		t.Error("the other window's save was replaced")
	}
	w.Click("Replace it")
	w.Settle()
	if project.StampOf(w.Picked) == stamp {
		t.Error("it was not replaced when asked")
	}
}

func TestUnsavedWorkAndTheLayoutComeBack(t *testing.T) {
	folder := t.TempDir()
	w := shelltest.OpenIn(t, folder, shelltest.PlainCube(t), Features...)
	slide(w, "Purity", -1)
	w.Drag(w.Point("left divider", 0.5, 0.5), f32.Pt(350, 300))
	divider := w.Point("left divider", 0, 0)
	w.Close()

	w = shelltest.OpenIn(t, folder, shelltest.PlainCube(t), Features...)
	w.Click("Recover")
	w.Settle()
	if level(w, materials.Purity, 0) != 0 || !w.Shell.History.Unsaved() {
		t.Errorf("recovered Purity %d", level(w, materials.Purity, 0))
	}
	if now := w.Point("left divider", 0, 0); now != divider {
		t.Errorf("the divider went from %v to %v", divider, now)
	}
	w.Key("Q", key.ModShortcut)
	w.Click("Don't save")
	w.Close()
	if left := project.Recoveries(filepath.Join(folder, "recovery")); len(left) > 0 {
		t.Errorf("work that was given up is still offered: %v", left)
	}
}

func TestABadFileGivesAMessageAndChangesNothing(t *testing.T) {
	w := openCube(t)
	before := w.Shell.Document()
	w.Picked = filepath.Join(t.TempDir(), "gone.glb")
	w.Key("O", key.ModShortcut)
	w.Settle()
	named := slices.ContainsFunc(w.Shell.Messages.List, func(m editor.Message) bool {
		return m.Severity == editor.Failure && strings.Contains(m.Text, "gone.glb")
	})
	if !named || w.Shell.Document() != before {
		t.Errorf("messages: %v", w.Shell.Messages.List)
	}
}
