package cli

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"patina/stack/safefile"
)

func TestExportExpandsTheWildcardsThatAShellLeft(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "props [old]")
	out := t.TempDir()
	for _, name := range []string{"chair.obj", "TABLE.OBJ", "notes.txt"} {
		if err := safefile.Write(filepath.Join(dir, name), safefile.Bytes([]byte("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"))); err != nil {
			t.Fatal(err)
		}
	}
	if status, complaints := runExport(t, filepath.Join(dir, "*.obj"), "-o", out, "--resolution", "16"); status != exitSuccess {
		t.Fatal(complaints)
	}
	if written, _ := os.ReadDir(out); len(written) != 2 || written[0].Name() != "TABLE" || written[1].Name() != "chair" {
		t.Errorf("wrote %v", written)
	}
	plain := []string{"sample", filepath.Join(dir, "*.glb"), filepath.Join(dir, "chair.obj")}
	if got := expandWildcards(plain); !slices.Equal(got, plain) {
		t.Errorf("got %q, want %q", got, plain)
	}
}
