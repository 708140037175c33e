package cli

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"patina/textures"
	"patina/textures/imagefile"
)

func TestConvertSaysWhatWillNotLoadAndWhatIsLost(t *testing.T) {
	for _, c := range []struct {
		width  int
		alpha  uint8
		format string
		want   string
	}{
		{8, 255, "dxt1", ""}, {8, 9, "dxt5", ""}, {7, 9, "rgba", ""}, {8, 9, "dxt1", "alpha"}, {7, 255, "dxt5", "Direct3D 11"},
	} {
		var file bytes.Buffer
		path := filepath.Join(t.TempDir(), "in.png")
		picture := textures.Solid(c.width, 4, [4]uint8{3: c.alpha})
		if imagefile.EncodePNG(&file, picture) != nil || os.WriteFile(path, file.Bytes(), 0o600) != nil {
			t.Fatal("cannot write the input")
		}
		var said strings.Builder
		status := Run(t.Context(), []string{"convert", path, "-o", path + ".dds", "--format", c.format}, &Terminal{Out: &said, Err: &said})
		if status != 0 || !strings.Contains(said.String(), c.want) || (said.Len() == 0) != (c.want == "") {
			t.Errorf("%+v: status %d, and %q", c, status, &said)
		}
	}
}
