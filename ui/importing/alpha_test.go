package importing

import (
	"io"
	"path/filepath"
	"testing"

	"patina/stack/safefile"
	"patina/textures"
	"patina/textures/imagefile"
	"patina/ui/shell/shelltest"
)

func TestTheArtistChoosesWhatAnAlphaHolds(t *testing.T) {
	file := filepath.Join(t.TempDir(), "plate_color.png")
	colour := textures.Solid(8, 8, [4]uint8{150, 90, 60, 200})
	if err := safefile.Write(file, func(w io.Writer) error { return imagefile.EncodePNG(w, colour) }); err != nil {
		t.Fatal(err)
	}
	w := shelltest.Open(t, shelltest.PlainCube(t), Install)
	w.Shell.Drop([]string{filepath.Dir(file)})
	w.Settle()
	w.Click("Alpha of plate_color.png")
	w.Click("Alpha: Metal")
	w.Click("Apply to Material")
	w.Settle()
	if mspec(w) != 200 {
		t.Errorf("MSpec is %d; messages: %v", mspec(w), w.Shell.Messages.List)
	}
}
