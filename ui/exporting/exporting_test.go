package exporting

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"gioui.org/io/key"

	"patina/materials"
	"patina/materials/layers"
	"patina/presets"
	"patina/stack"
	"patina/stack/safefile"
	"patina/textures"
	"patina/textures/imagefile"
	"patina/textures/noise"
	"patina/ui/editor"
	"patina/ui/shell/shelltest"
)

func choose(w *shelltest.Window, row, option string) {
	w.Click(row)
	w.Click(option)
}

func TestTheDialogExportsAndCtrlERepeats(t *testing.T) {
	w := shelltest.Open(t, shelltest.PlainCube(t), Install)
	w.Picked = t.TempDir()
	optics := filepath.Join(w.Picked, "optics.png")
	w.Key("E", key.ModCtrl)
	w.Click("PNG stack")
	choose(w, "Material size", "128")
	choose(w, "Normals", "BC5")
	w.Click("Export to…")
	w.Settle()
	if _, err := os.Stat(filepath.Join(w.Picked, "height.png")); err != nil {
		t.Fatal(err, w.Shell.Messages.List)
	}

	w.Picked = ""
	w.Shell.Edit("Polish", func(d *stack.Document) {
		d.Materials[0].Fill(materials.Smoothness, layers.Flat(1))
		d.Materials[0].Fill(materials.Purity, layers.Source{Pattern: noise.Pattern{Kind: noise.Kinds[0].Name}})
	})
	w.Key("E", key.ModCtrl)
	w.Settle()
	img, err := imagefile.Read(optics)
	if err != nil {
		t.Fatal(err)
	}
	if got := textures.Convert[uint8](img); got.Width != 128 || got.At(0, 0)[3] != 255 {
		t.Errorf("the second export is %d wide, with optics %v", got.Width, *got.At(0, 0))
	}

	w.Shell.Files.Open(shelltest.PlainCube(t))
	w.Settle()
	w.Key("E", key.ModCtrl)
	if _, asks := w.Lookup("Export to…"); !asks {
		t.Error("another document was exported over the first one's files")
	}
	if side := w.Shell.ExportOptions.MaterialSide; side != 0 {
		t.Errorf("another document is to be exported at the first one's size, %d", side)
	}
}

func TestAFailedExportSaysWhyAndKeepsTheDialog(t *testing.T) {
	w := shelltest.Open(t, shelltest.PlainCube(t), Install)
	w.Picked = t.TempDir()
	if err := os.Mkdir(filepath.Join(w.Picked, "zones.dds"), 0o777); err != nil {
		t.Fatal(err)
	}
	w.Key("E", key.ModCtrl|key.ModShift)
	w.Key(key.NameReturn, 0)
	w.Settle()
	failed := slices.ContainsFunc(w.Shell.Messages.List, func(m editor.Message) bool { return m.Severity == editor.Failure })
	if _, open := w.Lookup("Export now"); !open || !failed {
		t.Errorf("the dialog is open: %v; messages: %v", open, w.Shell.Messages.List)
	}
}

func TestCancelLeavesTheFolderEmpty(t *testing.T) {
	w := shelltest.Open(t, shelltest.PlainCube(t), Install)
	w.Picked = t.TempDir()
	w.Key("E", key.ModCtrl)
	choose(w, "Object size", "4096")
	w.Click("Export to…")
	w.Until("the export to start", func() bool { _, shown := w.Lookup("Cancel"); return shown })
	w.Click("Cancel")
	w.Settle()
	if left, _ := os.ReadDir(w.Picked); len(left) > 0 {
		t.Errorf("left %v", left)
	}
}

func TestTheWindowAsksBeforeOneConditionReplacesAnother(t *testing.T) {
	w := shelltest.Open(t, shelltest.PlainCube(t), Install)
	w.Picked = t.TempDir()
	w.Shell.ExportOptions.Target = "unreal"
	color := func() string { return safefile.Digest(filepath.Join(w.Picked, "T_Cube_BaseColor.png")) }
	w.Key("E", key.ModCtrl)
	w.Click("Export to…")
	w.Settle()
	peak := color()

	w.Shell.ExportOptions.Condition = presets.Dead
	for _, answer := range []string{"Cancel", "Replace"} {
		w.Command("Export as…")
		w.Send()
		w.Click("Export now")
		w.Await("Replace")
		w.Click(answer)
		w.Settle()
		if replaced := color() != peak; replaced != (answer == "Replace") {
			t.Errorf("after %s, replaced is %v", answer, replaced)
		}
	}
}

func TestEachTargetHasItsOwnFolderAndAsksBeforeItSpoilsAnother(t *testing.T) {
	w := shelltest.Open(t, shelltest.PlainCube(t), Install)
	w.Picked = t.TempDir()
	manifest := func() string { return safefile.Digest(filepath.Join(w.Picked, "material.json")) }
	w.Key("E", key.ModCtrl)
	w.Click("Export to…")
	w.Settle()
	ofDDS := manifest()

	w.Command("Export as…")
	w.Send()
	w.Click("PNG stack")
	w.Click("Export to…")
	w.Await("Replace")
	w.Click("Cancel")
	if manifest() != ofDDS || ofDDS == "" {
		t.Error("the DDS stack lost its manifest")
	}
}

func TestABudgetTypedInTheDialogIsKept(t *testing.T) {
	w := shelltest.Open(t, shelltest.PlainCube(t), Install)
	w.Shell.Edit("Pattern", func(d *stack.Document) {
		d.Materials[0].Fill(materials.Albedo, layers.Source{Pattern: noise.Pattern{Kind: "fractal"}})
	})
	w.Picked = t.TempDir()
	w.Key("E", key.ModCtrl)
	w.Enter("Memory budget", "2 kb")
	w.Click("Export to…")
	w.Settle()
	img, err := imagefile.Read(filepath.Join(w.Picked, "albedo.dds"))
	if err != nil {
		t.Fatal(err, w.Shell.Messages.List)
	}
	if width, _ := img.Size(); width >= 64 || w.Shell.ExportOptions.Budget != 2<<10 {
		t.Errorf("albedo is %d wide, within a budget of %v", width, w.Shell.ExportOptions.Budget)
	}
}
