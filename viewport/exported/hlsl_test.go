package exported

import (
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"patina/materials/glsl/translate"
	"patina/viewport/gpu"
)

// needs skips a test on a machine that lacks a program. CI installs them all.
func needs(t *testing.T, programs ...string) {
	for _, program := range programs {
		if _, err := exec.LookPath(program); err != nil {
			t.Skip(err)
		}
	}
}

func writeText(t *testing.T, path, text string) {
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

// compileHLSL returns the path of the SPIR-V. Stage is "vert" or "frag", and includes are found from dir.
func compileHLSL(t *testing.T, dir, source, stage, entry string) string {
	t.Helper()
	path := filepath.Join(dir, "test.hlsl")
	writeText(t, path, source)
	command := exec.Command("glslangValidator", "-D", "-V", "--auto-map-bindings", "-S", stage, "-e", entry, "-o", path+".spv", path)
	if said, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%s: %s", entry, said)
	}
	return path + ".spv"
}

const hlslTable = "Texture2D table; SamplerState nearest;\n"

func runHLSL(t *testing.T, device *gpu.Device, tb *table, source string) {
	compiled := compileHLSL(t, t.TempDir(), hlslTable+source, "frag", "main")
	glsl, err := exec.Command("spirv-cross", "--version", "330", "--no-es", "--no-420pack-extension", compiled).Output()
	if err != nil {
		t.Fatal(err)
	}
	const vertex = "#version 330\nin vec2 corner; void main() { gl_Position = vec4(corner, 0.0, 1.0); }"
	inputs := device.NewTexture(gpu.Floats, image.Pt(tableWidth, tableHeight), 1)
	gpu.Upload(inputs, 0, 0, tb.inputs.Pix)
	target := device.NewTarget(image.Pt(answerSide, answerSide), gpu.Floats)
	target.Use()
	gpu.State{}.Set()
	sampler := regexp.MustCompile(`uniform sampler2D (\w+)`).FindSubmatch(glsl)[1]
	device.NewProgram(tb.style, vertex, string(glsl)).Use(gpu.Uniforms{string(sampler): inputs.Filtered(gpu.Nearest)})
	gpu.NewMesh(device, []mgl32.Vec2{{-1, -1}, {3, -1}, {-1, 3}}, []uint32{0, 1, 2}, 2).Draw()
	answers := make([]float32, 4*tableWidth)
	gpu.Read(target, answers)
	if err := device.Check(); err != nil {
		t.Fatal(err)
	}
	tb.check(t, answers)
}

func TestUnitysHLSLMatchesTheTables(t *testing.T) {
	needs(t, "glslangValidator", "spirv-cross")
	device := openGL(t)
	for _, tb := range tables(t) {
		source := strings.Replace(tb.source, "vec4 read_table(vec2 uv);",
			"vec4 read_table(vec2 uv) {\nreturn table.Sample(nearest, uv);\n}", 1)
		runHLSL(t, device, tb, translate.HLSL(source)+
			"float4 main(float4 at : SV_Position) : SV_Target { return float4(patina_probe(at.xyz / 32.0), 1.0); }")
	}
}

func TestUnrealsHLSLMatchesTheTables(t *testing.T) {
	needs(t, "glslangValidator", "spirv-cross")
	device := openGL(t)
	for _, tb := range tables(t) {
		graph, err := translate.Flatten(tb.source, "probe")
		if err != nil {
			t.Fatal(err)
		}
		code, results := graph.Statements(func(n translate.Node, uv string) string {
			if n.Op == translate.Read {
				return "table.Sample(nearest, " + uv + ")"
			}
			return "at.xyz / 32.0"
		})
		runHLSL(t, device, tb, "float4 main(float4 at : SV_Position) : SV_Target {\n"+code+"return float4("+results["result"]+", 1.0);\n}")
	}
}
