package unwrap

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets/collada"
	"patina/assets/gltf"
)

func TestCorpusCoverage(t *testing.T) {
	root := os.Getenv("PATINA_CORPUS")
	if root == "" {
		t.Skip("PATINA_CORPUS is not set")
	}
	chairs, _ := filepath.Glob(filepath.Join(root, "files/meshes/gltf/*[cC]hair*/*.gltf"))
	buildings, _ := filepath.Glob(filepath.Join(root, "files/meshes/*/art/meshes/structural/*.dae"))
	if len(chairs) == 0 || len(buildings) == 0 {
		t.Fatal("the corpus lacks chairs or buildings")
	}
	for _, path := range append(chairs, buildings...) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			data, _ := os.ReadFile(path)
			read := gltf.Read
			if filepath.Ext(path) == ".dae" {
				read = collada.Read
			}
			scene, err := read(data, filepath.Dir(path))
			if err != nil {
				t.Fatal(err)
			}
			repacked := generate(t, withUVs(scene.Model(), func(uv mgl32.Vec2) mgl32.Vec2 { return uv }))
			charted := generate(t, withUVs(scene.Model(), none))
			t.Logf("%.1f%% coverage repacked, %.1f%% charted", 100*repacked, 100*charted)
			if min(repacked, charted) < 0.6 {
				t.Error("want at least 60%")
			}
		})
	}
}
