package desktop

import (
	"slices"
	"testing"
)

func TestADropKeepsItsFilesAlone(t *testing.T) {
	got := pathsOf("# a comment\r\nfile:///art/old%20oak%231.png\r\nhttps://example.com/a.png\r\nfile://localhost/art/%C3%A9p%C3%A9e.glb")
	if want := []string{"/art/old oak#1.png", "/art/épée.glb"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
