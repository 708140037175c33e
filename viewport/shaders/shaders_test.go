package shaders

import (
	"os/exec"
	"path"
	"regexp"
	"strings"
	"testing"
	"unicode"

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
	for _, name := range Names() {
		conform(t, name, Source(name))
	}
	for _, name := range []string{"solid.frag", "glass.frag", "refract.frag", "ground.frag", "resolve.frag"} {
		conform(t, name, Source(name, "SHADOWS", "OBSCURANCE", "PLANE", "WEATHERED", "DUAL_SOURCE", "TRANSPARENT", "SPARKLE"))
		conform(t, name, Source(name, "SHADOWS", "SOFT_SHADOWS", "TINTED_SHADOWS", "CANOPY", "PALETTE"))
		conform(t, name, Source(name, "PRISTINE", "PLAIN", "BLOOM"))
	}
}

// A loop that a NaN keeps going hangs the GPU, and with it the desktop.
func TestEveryLoopCountsUpToAConstant(t *testing.T) {
	loop := regexp.MustCompile(`\b(for|while|do)\s*[({].*`)
	counted := regexp.MustCompile(`^for \(int i = -?\d+; i <=? (?:min\(\w+, )?(\w+)\)?; i\+\+\) \{$`)
	for _, name := range Names() {
		source := regexp.MustCompile(`//.*`).ReplaceAllString(Source(name), "")
		for _, line := range loop.FindAllString(source, -1) {
			match := counted.FindStringSubmatch(line)
			if match == nil || !unicode.IsDigit(rune(match[1][0])) && !strings.Contains(source, "const int "+match[1]+" =") {
				t.Errorf("%s: %s", name, line)
			}
		}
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
