package assets

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
)

func folderOf(t testing.TB, names ...string) string {
	dir := t.TempDir()
	for _, name := range names {
		if err := os.WriteFile(filepath.Join(dir, name), nil, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestOneFinderFindsEveryKindOfMisspelling(t *testing.T) {
	dir := folderOf(t, "Wall.PNG", "be\u0301ton.png", "ΤΕΙΧΟΣ.png", "roof.tga")
	var finder Finder
	for written, shipped := range map[string]string{
		"wall.png": "Wall.PNG", "B\u00c9TON.png": "be\u0301ton.png", "τειχος.png": "ΤΕΙΧΟΣ.png", `C:\art\ROOF.psd`: "roof.tga",
	} {
		found, _ := os.Stat(finder.Locate(dir, written))
		if want, _ := os.Stat(filepath.Join(dir, shipped)); !os.SameFile(found, want) {
			t.Errorf("%s was looked for at %s", written, finder.Locate(dir, written))
		}
	}
	if found := finder.Locate(dir, "door.png"); found != filepath.Join(dir, "door.png") {
		t.Errorf("a missing picture was found at %s", found)
	}
}

// BenchmarkLocate looks for 200 missing pictures among 5,000 files.
func BenchmarkLocate(b *testing.B) {
	names := make([]string, 5000)
	for i := range names {
		names[i] = fmt.Sprint("prop", i, ".fbx")
	}
	dir := folderOf(b, names...)
	for b.Loop() {
		var finder Finder
		for i := range 200 {
			finder.Locate(dir, fmt.Sprint("wall", i, ".png"))
		}
	}
}
