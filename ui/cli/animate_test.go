package cli

import (
	"bytes"
	"image/gif"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// renderTiny returns the file that a render of the cube wrote, and its exit status.
func renderTiny(t *testing.T, name string, flags ...string) (file []byte, status int) {
	var said strings.Builder
	path := filepath.Join(t.TempDir(), name)
	args := []string{"render", "cube", "-o", path, "--size", "48x48", "--samples", "1", "--resolution", "32", "--set", "decay=flat"}
	status = Run(t.Context(), append(args, flags...), &Terminal{Out: &said, Err: &said})
	t.Log(said.String())
	file, _ = os.ReadFile(path)
	return file, status
}

func TestEveryFrameOfAnAnimationDiffers(t *testing.T) {
	for _, motion := range []string{"turntable", "life"} {
		file, _ := renderTiny(t, "loop.gif", "--animate", motion, "--frames", "3", "--pitch", "-15")
		read, err := gif.DecodeAll(bytes.NewReader(file))
		if err != nil || len(read.Image) != 3 {
			t.Fatalf("%s is not three frames: %v", motion, err)
		}
		if slices.Equal(read.Image[0].Pix, read.Image[1].Pix) || slices.Equal(read.Image[1].Pix, read.Image[2].Pix) {
			t.Errorf("%s stands still", motion)
		}
	}
}

func TestAnAnimatedPNGMayHaveNoBackdrop(t *testing.T) {
	file, _ := renderTiny(t, "loop.png", "--animate", "turntable", "--frames", "2", "--transparent", "--zoom", "0.5")
	first, err := png.Decode(bytes.NewReader(file))
	if err != nil || !bytes.Contains(file, []byte("fdAT")) {
		t.Fatal("it is no animated PNG", err)
	}
	_, _, _, corner := first.At(0, 0).RGBA()
	_, _, _, middle := first.At(24, 24).RGBA()
	if corner != 0 || middle != 0xffff {
		t.Errorf("alpha is %d in the corner and %d in the middle", corner, middle)
	}
}

func TestFlagsThatWouldDoNothingAreRefused(t *testing.T) {
	for name, flags := range map[string][]string{
		"still.gif": nil, "frames.png": {"--frames", "9"}, "life.png": {"--animate", "life", "--condition", "dead"},
	} {
		if file, status := renderTiny(t, name, flags...); status != exitUsage || file != nil {
			t.Errorf("%s %v exits with %d", name, flags, status)
		}
	}
}
