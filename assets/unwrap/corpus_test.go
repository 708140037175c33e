package unwrap

import (
	"os"
	"path/filepath"
	"testing"

	"patina/assets/gltf"
)

func TestCorpusCoverage(t *testing.T) {
	root := os.Getenv("PATINA_CORPUS")
	if root == "" {
		t.Skip("PATINA_CORPUS is not set")
	}
	chairs, _ := filepath.Glob(filepath.Join(root, "files/meshes/gltf/*[cC]hair*/*.gltf"))
	if len(chairs) == 0 {
		t.Fatal("the corpus has no chairs")
	}
	for _, path := range chairs {
		t.Run(filepath.Base(path), func(t *testing.T) {
			data, _ := os.ReadFile(path)
			scene, err := gltf.Read(data, filepath.Dir(path))
			if err != nil {
				t.Fatal(err)
			}
			repacked := generate(t, withUVs(scene.Model(), stretched))
			charted := generate(t, withUVs(scene.Model(), none))
			if t.Logf("%.1f%% coverage repacked, %.1f%% charted", 100*repacked, 100*charted); min(repacked, charted) < 0.6 {
				t.Error("want at least 60%")
			}
		})
	}
}
