package importing

import (
	"io"
	"os"
	"path/filepath"
	"testing"

	"gioui.org/io/key"

	"patina/materials"
	"patina/stack"
	"patina/stack/importers"
	"patina/stack/project"
	"patina/stack/safefile"
	"patina/textures"
	"patina/textures/imagefile"
	"patina/ui/shell/shelltest"
)

func writeGrey(t *testing.T, path string, level uint8) {
	t.Helper()
	img := textures.Solid(8, 8, [4]uint8{level, level, level, 255})
	if err := safefile.Write(path, func(w io.Writer) error { return imagefile.EncodePNG(w, img) }); err != nil {
		t.Fatal(err)
	}
}

func mspec(w *shelltest.Window) uint8 {
	return w.Shell.TexturesOf(stack.SheetID{})[materials.OpticsMap].At(0, 0)[0]
}

// imported drops a folder on the window and changes its one file's role to Metal.
func imported(t *testing.T) (w *shelltest.Window, file string) {
	file = filepath.Join(t.TempDir(), "plate_roughness.png")
	writeGrey(t, file, 200)
	w = shelltest.Open(t, shelltest.PlainCube(t), Install)
	w.Shell.Drop([]string{filepath.Dir(file)})
	w.Settle()
	w.Click("Role of plate_roughness.png")
	w.Click(string(importers.Metalness))
	w.Click("Apply to Material")
	w.Settle()
	if mspec(w) != 200 {
		t.Fatalf("MSpec is %d; messages: %v", mspec(w), w.Shell.Messages.List)
	}
	return w, file
}

func TestASavedSourceReloads(t *testing.T) {
	w, file := imported(t)
	writeGrey(t, file, 90)
	w.Until("the reload", func() bool { return mspec(w) == 90 })
}

func TestAMovedSourceOpensWholeAndRelinks(t *testing.T) {
	w, file := imported(t)
	saved := filepath.Join(t.TempDir(), "plate.patina")
	moved := filepath.Join(t.TempDir(), filepath.Base(file))
	if err := project.Save(saved, w.Shell.Document()); err != nil {
		t.Fatal(err)
	}
	w.Close()
	if err := os.Remove(file); err != nil {
		t.Fatal(err)
	}
	writeGrey(t, moved, 90)

	w = shelltest.Open(t, saved, Install)
	if mspec(w) != 200 {
		t.Fatalf("without its source, MSpec is %d", mspec(w))
	}
	w.Picked = moved
	w.Key(key.NameReturn, 0)
	w.Settle()
	if mspec(w) != 90 || len(importers.Missing(w.Shell.Document())) > 0 {
		t.Errorf("after relinking, MSpec is %d; messages: %v", mspec(w), w.Shell.Messages.List)
	}
}
