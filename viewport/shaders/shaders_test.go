package shaders

import (
	"io/fs"
	"os/exec"
	"path"
	"strings"
	"testing"

	"patina/materials/glsl"
)

// conform runs Khronos's reference compiler, which refuses what Mesa forgives and another driver may not.
func conform(t *testing.T, name, source string) {
	if _, err := exec.LookPath("glslangValidator"); err != nil {
		t.Skip("glslangValidator is not installed")
	}
	command := exec.CommandContext(t.Context(), "glslangValidator", "--stdin", "-S", path.Ext(name)[1:])
	command.Stdin = strings.NewReader(source)
	if said, err := command.CombinedOutput(); err != nil {
		t.Errorf("%s: %s", name, said)
	}
}

func TestEveryShaderIsGLSL330(t *testing.T) {
	names, _ := fs.Glob(files, "*.[fv]*")
	for _, name := range names {
		conform(t, name, Source(name))
	}
	for _, name := range []string{"solid.frag", "see_through.frag", "ground.frag"} {
		conform(t, name, Source(name, "SHADOWS", "OBSCURANCE", "PLANE"))
		conform(t, name, Source(name, "SHADOWS", "OBSCURANCE", "PLANE", "PALETTE"))
	}
}

func TestTheSharedIncludesAreGLSL120(t *testing.T) {
	source := "#version 120\n"
	for _, name := range glsl.Order {
		text, err := glsl.Files.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		source += string(text)
	}
	conform(t, "includes.frag", source+"void main() {}\n")
}
