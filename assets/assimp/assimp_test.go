package assimp

import (
	"errors"
	"os/exec"
	"strings"
	"testing"

	"patina/assets/internal/scenetest"
)

const stl = "solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\nendloop\nendfacet\nendsolid a\n"

func TestAMissingProgramSaysHowToInstallIt(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	if _, err := Read(t.Context(), "a.fbx"); !errors.Is(err, ErrMissing) {
		t.Errorf("got %v", err)
	}
}

func TestOtherFormatsAreConverted(t *testing.T) {
	if _, err := exec.LookPath("assimp"); err != nil {
		t.Skip(err)
	}
	dir := t.TempDir()
	if scene := scenetest.Must(t)(Read(t.Context(), scenetest.Write(t, dir, "-a $b.stl", []byte(stl)))); scene.Model().Triangles() != 1 {
		t.Errorf("got %d triangles", scene.Model().Triangles())
	}
	for name, cause := range map[string]string{"a.fbx": "damaged", "a.docx": "not a model"} {
		_, err := Read(t.Context(), scenetest.Write(t, dir, name, []byte("some words")))
		if err == nil || !strings.Contains(err.Error(), cause) || strings.Contains(err.Error(), "\n") {
			t.Errorf("%s: got %v, want %q", name, err, cause)
		}
	}
}
