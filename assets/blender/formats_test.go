package blender

import (
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
	"patina/assets/internal/scenetest"
)

// needBuildWith skips a test where Blender lacks a format, as Debian's does.
func needBuildWith(t *testing.T, option string) {
	dir := saveInBlender(t, fmt.Sprintf("import bpy\nif bpy.app.build_options.%s: open('has', 'w')", option))
	if _, err := os.Stat(filepath.Join(dir, "has")); err != nil {
		t.Skip("this Blender was built without", option)
	}
}

// sign is a panel 200 cm wide and 50 cm high in a layer of its own, with a lamp whose file is missing.
const (
	sign = `#usda 1.0
(
    metersPerUnit = 0.01
    upAxis = "Y"
)
def Xform "Sign" {
    def "Panel" (references = @./panel.usda@</Panel>) {}
    def "Lamp" (references = @./lamp.usda@) {}
}`
	panel = `#usda 1.0
def Mesh "Panel" (apiSchemas = ["MaterialBindingAPI"]) {
    int[] faceVertexCounts = [4]
    int[] faceVertexIndices = [0, 1, 2, 3]
    point3f[] points = [(0, 0, 0), (200, 0, 0), (200, 50, 0), (0, 50, 0)]
    rel material:binding = </Panel/Enamel>
    def Material "Enamel" {
        token outputs:surface.connect = </Panel/Enamel/Surface.outputs:surface>
        def Shader "Surface" {
            uniform token info:id = "%s"
            color3f inputs:diffuseColor = (0.5, 0.25, 0.125)
            token outputs:surface
        }
    }
}`
)

func TestUSDKeepsItsUnitAndSaysWhatIsLeftOut(t *testing.T) {
	needBuildWith(t, "usd")
	for shader, isRead := range map[string]bool{"UsdPreviewSurface": true, "ND_standard_surface_surfaceshader": false} {
		dir := t.TempDir()
		layer := scenetest.Write(t, dir, "panel.usda", fmt.Appendf(nil, panel, shader))
		scene := scenetest.Must(t)(Read(t.Context(), scenetest.Write(t, dir, "sign.usda", []byte(sign))))
		scenetest.Near(t, "the size", scene.Model().Bounds().Size(), mgl32.Vec3{2, 0.5, 0})
		leftOut := strings.Join(scene.LeftOut, " ")
		if !strings.Contains(leftOut, "lamp.usda is missing") || strings.Contains(leftOut, "Enamel") == isRead {
			t.Errorf("with %s it left out %q", shader, leftOut)
		}
		if color := scene.Materials[0].Color.Factor; isRead && color[1] != 0.25 {
			t.Errorf("the colour is %v", color)
		}
		if !slices.Contains(scene.Files, layer) {
			t.Errorf("it reads only %q", scene.Files)
		}
	}
	_, err := Read(t.Context(), scenetest.Write(t, t.TempDir(), "cut.usda", []byte(sign[:len(sign)-20])))
	if err == nil || !strings.Contains(err.Error(), "USD could not open it") {
		t.Errorf("a file that is cut short gives %v", err)
	}
}

const post = `import bpy, os
bpy.data.objects["Cube"].scale = (0.1, 0.2, 1.5)
bpy.data.objects["Cube"].name = "Post"
bpy.ops.wm.alembic_export(filepath=os.path.abspath("post.abc"), start=1, end=1, as_background_job=False)`

func TestAlembicKeepsItsShapeAndNames(t *testing.T) {
	needBuildWith(t, "alembic")
	scene := scenetest.Must(t)(Read(t.Context(), filepath.Join(saveInBlender(t, post), "post.abc")))
	scenetest.Near(t, "the size", scene.Model().Bounds().Size(), mgl32.Vec3{0.2, 3, 0.4})
	if mesh := scene.Meshes[0]; scene.Nodes[mesh.Origin.Node].Name != "Post" || mesh.UVSets != 1 {
		t.Errorf("its nodes are %v, with %d UV sets", scene.Nodes, mesh.UVSets)
	}
}

func TestWhatBlenderWouldOpenAsNothingIsRefusedByItsCause(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	for _, c := range []struct{ name, data, cause string }{
		{"a.abc", "\x89HDF\r\n", "HDF5"},
		{"a.abc", "X:1\nT:A tune", "not an Alembic file"},
		{"a.usda", "", "empty"},
		{"a.blend", "version https://git-lfs.github.com/spec/v1\n", "git lfs pull"},
	} {
		_, err := Read(t.Context(), scenetest.Write(t, t.TempDir(), c.name, []byte(c.data)))
		if err == nil || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("%q gives %v", c.data, err)
		}
	}
}

func TestAnAlembicFileThatWasNotFinishedIsSaidToBeCutShort(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	read := func(data []byte) error {
		_, err := Read(t.Context(), scenetest.Write(t, t.TempDir(), "a.abc", data))
		return err
	}
	// The root group follows the header, and has two empty children.
	whole := []byte("Ogawa\xff\x00\x01")
	for _, word := range []uint64{16, 2, 0, 0} {
		whole = binary.LittleEndian.AppendUint64(whole, word)
	}
	if err := read(whole); err == nil || !strings.Contains(err.Error(), "only through Blender") {
		t.Errorf("the whole file gives %v", err)
	}
	for size := len("Ogawa"); size < len(whole); size++ {
		if err := read(whole[:size]); !errors.Is(err, assets.ErrCutShort) {
			t.Errorf("its first %d bytes give %v", size, err)
		}
	}
	unclosed := slices.Clone(whole)
	unclosed[len("Ogawa")] = 0
	if err := read(unclosed); !errors.Is(err, assets.ErrCutShort) {
		t.Errorf("a file that was never closed gives %v", err)
	}
}
