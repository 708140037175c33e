package fbx

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
	"patina/assets/internal/scenetest"
	"patina/assets/obj"
)

// ufbxScenes lists the files in PATINA_UFBX, which is the data folder of github.com/ufbx/ufbx.
func ufbxScenes(t *testing.T) []string {
	dir := os.Getenv("PATINA_UFBX")
	if dir == "" {
		t.Skip("PATINA_UFBX is not set")
	}
	paths, _ := filepath.Glob(filepath.Join(dir, "*.fbx"))
	if len(paths) == 0 {
		t.Fatalf("%s has no FBX files", dir)
	}
	return paths
}

func mustRead(t testing.TB, path string) []byte {
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestEveryUfbxSceneOpensOrSaysWhyNot(t *testing.T) {
	// These two are damaged on purpose, as are those with "fail" in their names.
	expected := regexp.MustCompile(`no triangles|older than FBX 6.1|_fail_`)
	for _, path := range ufbxScenes(t) {
		scene, err := Read(mustRead(t, path), filepath.Dir(path))
		if err == nil {
			scenetest.Check(t, scene)
		} else if said := filepath.Base(path) + ": " + err.Error(); !expected.MatchString(said) {
			t.Error(said)
		}
	}
}

func TestUfbxScenesMatchTheirOBJs(t *testing.T) {
	version := regexp.MustCompile(`_\d+_(ascii|binary)\.fbx$`)
	var matched, refused, all int
	for _, path := range ufbxScenes(t) {
		reference, err := os.ReadFile(version.ReplaceAllString(path, ".obj"))
		if err != nil || !version.MatchString(path) || !bytes.Contains(reference, []byte("\nf ")) {
			continue
		}
		all++
		scene, err := Read(mustRead(t, path), filepath.Dir(path))
		if err != nil {
			t.Logf("%s is refused: %v", filepath.Base(path), err)
			refused++
		} else if err := matchOBJ(t, scene, reference); err != nil {
			t.Errorf("%s: %v", filepath.Base(path), err)
		} else {
			matched++
		}
	}
	t.Logf("of %d scenes, %d match and %d are refused", all, matched, refused)
}

// matchOBJ compares the corners, which do not depend on how faces were cut into triangles.
func matchOBJ(t *testing.T, scene *assets.Scene, reference []byte) error {
	want := scenetest.Must(t)(obj.Read(reference, "reference.obj"))
	if got, want := scene.Model().Triangles(), want.Model().Triangles(); got != want {
		return fmt.Errorf("it has %d triangles, want %d", got, want)
	}
	header := string(reference[:min(len(reference), 300)])
	for i := range want.Meshes {
		want.Meshes[i].Transform(spaceOfOBJ(scene, header))
	}
	reach := 1e-4 * want.Model().Bounds().Size().Len()
	hasNormals := !strings.Contains(header, "ufbx:bad_normals") && strings.Contains(string(reference), "\nvn ")
	hasUVs := !strings.Contains(header, "ufbx:bad_uvs") && want.UVSets() > 0
	same := func(a, b assets.Vertex) bool {
		return a.Position.Sub(b.Position).Len() <= reach &&
			(!hasNormals || a.Normal.Sub(b.Normal).Len() < 0.01) &&
			(!hasUVs || a.UV[0].Sub(b.UV[0]).Len() < 1e-3)
	}
	if err := cmp.Or(covers(scene, want, same), covers(want, scene, same)); err != nil {
		return fmt.Errorf("%w %v %v", err, scene.Model().Bounds(), want.Model().Bounds())
	}
	return nil
}

func covers(scene, other *assets.Scene, same func(a, b assets.Vertex) bool) error {
	var all []assets.Vertex
	for _, mesh := range scene.Meshes {
		all = append(all, mesh.Vertices...)
	}
	for _, mesh := range other.Meshes {
		for _, v := range mesh.Vertices {
			if !slices.ContainsFunc(all, func(own assets.Vertex) bool { return same(own, v) }) {
				return fmt.Errorf("only one has %.4g %.2g %.3g", v.Position, v.Normal, v.UV[0])
			}
		}
	}
	return nil
}

// spaceOfOBJ has little to go by, as an OBJ states no unit or axes. Blender's
// are in metres, Maya's have Y up, and the others are as their FBX says.
func spaceOfOBJ(scene *assets.Scene, header string) mgl32.Mat4 {
	d, _ := parse(scene.Source.Data)
	space := assets.Narrow(d.space())
	if strings.Contains(header, "Blender") {
		return space.Mat3().Mul(1 / space.Col(0).Len()).Mat4()
	}
	return space
}
