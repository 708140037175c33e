package assimp

import (
	"errors"
	"os/exec"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
	"patina/assets/internal/scenetest"
)

const stl = "solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\nendloop\nendfacet\nendsolid a\n"

func TestAMissingProgramSaysHowToInstallIt(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	if _, err := Read(t.Context(), "a.3ds"); !errors.Is(err, errMissing) {
		t.Errorf("got %v", err)
	}
}

func TestOtherFormatsAreConverted(t *testing.T) {
	if _, err := exec.LookPath("assimp"); err != nil {
		t.Skip(err)
	}
	dir := t.TempDir()
	scene := scenetest.Must(t)(Read(t.Context(), scenetest.Write(t, dir, "-a $b.stl", []byte(stl))))
	if scene.Model().Triangles() != 1 {
		t.Errorf("got %d triangles", scene.Model().Triangles())
	}
	for name, cause := range map[string]string{"a.3ds": "damaged", "a.docx": "not a model"} {
		_, err := Read(t.Context(), scenetest.Write(t, dir, name, []byte("some words")))
		if err == nil || !strings.Contains(err.Error(), cause) || strings.Contains(err.Error(), "\n") {
			t.Errorf("%s: got %v, want %q", name, err, cause)
		}
	}
}

func TestVertexColoursAreAsAScreenShowsThem(t *testing.T) {
	scene := &assets.Scene{Meshes: []assets.Mesh{{Material: assets.NoMaterial, Colors: []mgl32.Vec3{{1, 0.5, 0}}}}}
	mend(scene, "scan.ply")
	scenetest.Near(t, "the colour", scene.Meshes[0].Colors[0], mgl32.Vec3{1, 0.21404, 0})
}

func TestAPhongMaterialIsNotMetal(t *testing.T) {
	s := assets.NewSourceMaterial("Phong")
	s.Workflow = assets.SpecGloss
	s.OneSided = true
	scene := &assets.Scene{Materials: []assets.SourceMaterial{s}}
	mend(scene, "a.3ds")
	if scene.Materials[0].Workflow != assets.MetalRough {
		t.Error("a white highlight would be metal")
	}
	if scene.Materials[0].OneSided {
		t.Error("a leaf would vanish from behind")
	}
}

func TestAnX3DKeepsEveryShapeOrSaysWhyNot(t *testing.T) {
	if _, err := exec.LookPath("assimp"); err != nil {
		t.Skip(err)
	}
	const box = `<Transform DEF="a" translation="1 0 0"><Shape><Box/></Shape></Transform>`
	read := func(nodes string) (*assets.Scene, error) {
		return Read(t.Context(), scenetest.Write(t, t.TempDir(), "a.x3d", []byte("<X3D><Scene>"+box+nodes+"</Scene></X3D>")))
	}
	again := `<Transform translation="0 5 0"><Transform USE="a"/></Transform>`
	for _, nodes := range []string{again, "<Collision>" + again + "</Collision>", "<LOD>" + again + box + "</LOD>"} {
		model := scenetest.Must(t)(read(nodes)).Model()
		scenetest.Near(t, "the far corner", model.Bounds().High, mgl32.Vec3{2, 6, 1})
		if model.Triangles() != 24 {
			t.Errorf("%s gives %d triangles of 24", nodes, model.Triangles())
		}
	}
	for nodes, cause := range map[string]string{
		`<Inline url="b.x3d"/>`: "<Inline>", `<Group USE="b"/>`: `"b"`, `<Group DEF="b"><Group USE="b"/></Group>`: "without end",
	} {
		if _, err := read(nodes); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v, want %q", nodes, err, cause)
		}
	}
}
