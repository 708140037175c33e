package baking

import (
	"path/filepath"
	"testing"

	"gioui.org/io/key"

	"patina/materials"
	"patina/stack"
	"patina/textures/imagefile"
	"patina/ui/shell/shelltest"
)

func openSky(w *shelltest.Window) (mean float32) {
	light := w.Shell.TexturesOf(stack.SheetID{Set: materials.ObjectUV})[materials.LightMap].Join()
	for i := 3; i < len(light.Pix); i += 4 {
		mean += float32(light.Pix[i]) / 255 / float32(light.Width*light.Height)
	}
	return mean
}

func TestAGroundDarkensTheBakeAndUndoes(t *testing.T) {
	w := shelltest.Open(t, shelltest.PlainCube(t), Install)
	before := openSky(w)
	w.Key("B", key.ModShortcut)
	w.Click("Ground")
	w.Drag(w.Point("Bake", 0.5, 0.5))
	// The top sees all of the sky, four sides half and the bottom none.
	if w.Settle(); before < 0.95 || openSky(w) < 0.35 || openSky(w) > 0.65 {
		t.Fatalf("open sky went from %v to %v", before, openSky(w))
	}
	w.Picked = filepath.Join(t.TempDir(), "ao.png")
	w.Click("Save as PNG…")
	w.Settle()
	if _, err := imagefile.Read(w.Picked); err != nil {
		t.Error(err)
	}
	w.Shell.Go(0)
	if w.Settle(); openSky(w) != before {
		t.Errorf("undo left %v", openSky(w))
	}
}
