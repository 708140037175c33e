package blender

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets/internal/scenetest"
)

func TestWithoutBlenderOneLineSaysWhatToExport(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	_, err := Read(t.Context(), scenetest.Write(t, t.TempDir(), "a.usdz", nil))
	if err == nil || !strings.Contains(err.Error(), "glTF or FBX") || !strings.Contains(err.Error(), "USD") {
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

func TestABlendOpensAsBlenderShowsItAndRunsNoScript(t *testing.T) {
	dir := t.TempDir()
	cmd := exec.CommandContext(t.Context(), "blender", "--background", "--factory-startup", "--python-expr", tower)
	if cmd.Err != nil {
		t.Skip(cmd.Err)
	}
	cmd.Dir = dir
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	scene := scenetest.Must(t)(Read(t.Context(), filepath.Join(dir, "tower.blend")))
	scenetest.Near(t, "the size", scene.Model().Bounds().Size(), mgl32.Vec3{2, 6, 2})
	if _, err := os.Stat(filepath.Join(dir, "ran")); err == nil {
		t.Error("the file's script ran")
	}
}
