package cli

import (
	"io"
	"path/filepath"
	"strings"
	"testing"

	"patina/stack/safefile"
	"patina/textures"
	"patina/textures/imagefile"
)

func TestConvertCompletesNormalsOfTwoComponentsUnlessAskedForData(t *testing.T) {
	dir := t.TempDir()
	source, output := filepath.Join(dir, "wall_normal.png"), filepath.Join(dir, "out.png")
	swizzled := [4]uint8{255, 128, 255, 238}
	encode := func(w io.Writer) error { return imagefile.EncodePNG(w, textures.Solid(4, 4, swizzled)) }
	if err := safefile.Write(source, encode); err != nil {
		t.Fatal(err)
	}
	for flags, want := range map[string][4]uint8{"": {238, 128, 191, 255}, "--kind data": swizzled} {
		args := append([]string{"convert", source, "-o", output}, strings.Fields(flags)...)
		status := Run(t.Context(), args, &Terminal{Out: io.Discard, Err: io.Discard})
		if img, err := imagefile.Read(output); status != 0 || err != nil || *img.(*textures.Bytes).At(0, 0) != want {
			t.Errorf("with %q: status %d, error %v, want %v", flags, status, err, want)
		}
	}
}
