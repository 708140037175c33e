package blender

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets/internal/scenetest"
)

func TestWithoutBlenderOneLineSaysWhatToExport(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	_, err := Read(t.Context(), scenetest.Write(t, t.TempDir(), "a.usdz", []byte("PK")))
	if err == nil || !strings.Contains(err.Error(), "glTF or FBX") || !strings.Contains(err.Error(), "USD") ||
		!strings.Contains(err.Error(), "blender.org") {
		t.Errorf("got %v", err)
	}
}

// tower is the default cube stacked three high by a modifier, a hidden ball, and a script that runs on loading.
const tower = `import bpy, os
bpy.data.objects["Cube"].modifiers.new("Stack", "ARRAY").relative_offset_displace = (0, 0, 1)
bpy.data.objects["Cube"].modifiers["Stack"].count = 3
bpy.ops.mesh.primitive_uv_sphere_add(location=(9, 0, 0))
bpy.context.object.hide_set(True)
text = bpy.data.texts.new("onload.py")
text.write("open(%r, 'w')" % os.path.abspath("ran"))
text.use_module = True
bpy.ops.wm.save_as_mainfile(filepath=os.path.abspath("tower.blend"))`

// saveInBlender runs a script in a new folder.
func saveInBlender(t *testing.T, script string) (dir string) {
	dir = t.TempDir()
	cmd := exec.CommandContext(t.Context(), "blender", "--background", "--factory-startup", "--python-expr", script)
	if cmd.Err != nil {
		t.Skip(cmd.Err)
	}
	cmd.Dir = dir
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	return dir
}

func TestABlendOpensAsBlenderShowsItAndRunsNoScript(t *testing.T) {
	dir := saveInBlender(t, tower)
	scene := scenetest.Must(t)(Read(t.Context(), filepath.Join(dir, "tower.blend")))
	scenetest.Near(t, "the size", scene.Model().Bounds().Size(), mgl32.Vec3{2, 6, 2})
	if _, err := os.Stat(filepath.Join(dir, "ran")); err == nil {
		t.Error("the file's script ran")
	}
}

// tiled is the default cube with a picture of two UDIM tiles.
const tiled = `import bpy, os
picture = bpy.data.images.new("skin", 4, 4)
for tile in 1001, 1012:
    picture.save_render(os.path.abspath(f"skin.{tile}.png"))
tree = bpy.data.materials["Material"].node_tree
node = tree.nodes.new("ShaderNodeTexImage")
node.image = bpy.data.images.load(os.path.abspath("skin.1001.png"))
node.image.source = "TILED"
tree.links.new(node.outputs[0], tree.nodes["Principled BSDF"].inputs[0])
bpy.ops.wm.save_as_mainfile(filepath=os.path.abspath("tiled.blend"))`

func TestUDIMTilesOpenAndAreNotCalledMissing(t *testing.T) {
	dir := saveInBlender(t, tiled)
	scene := scenetest.Must(t)(Read(t.Context(), filepath.Join(dir, "tiled.blend")))
	if strings.Contains(strings.Join(scene.LeftOut, ""), "missing") || !slices.Contains(scene.Files, filepath.Join(dir, "skin.1001.png")) {
		t.Errorf("it left out %q, and reads %q", scene.LeftOut, scene.Files)
	}
}
