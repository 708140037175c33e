package imagefile

import (
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"testing"

	"patina/textures"
)

func TestPhotographsTurnAsInImageMagick(t *testing.T) {
	if _, err := exec.LookPath("convert"); err != nil {
		t.Skip(err)
	}
	stored := textures.Convert[uint8](speckled(5, 3))
	path := filepath.Join(t.TempDir(), "stored.png")
	if err := os.WriteFile(path, encoded(t, stored), 0o600); err != nil {
		t.Fatal(err)
	}
	for i, name := range []string{"TopLeft", "TopRight", "BottomRight", "BottomLeft", "LeftTop", "RightTop", "RightBottom", "LeftBottom"} {
		turned, err := exec.Command("convert", path, "-orient", name, "-auto-orient", "png32:-").Output()
		if err != nil {
			t.Fatal(err)
		}
		want, _ := Decode(name, turned)
		const exif = "\xff\xd8\xff\xe1\x00\x1eExif\x00\x00"
		header := append([]byte(exif+"MM\x00*\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00"), byte(i+1), 0, 0)
		if got := Upright(header, stored); !reflect.DeepEqual(got, want) {
			t.Errorf("%s differs", name)
		}
		for length := range header {
			if Upright(header[:length], stored) != stored {
				t.Errorf("%d bytes of a header turned it", length)
			}
		}
	}
}
