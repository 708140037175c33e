package exported

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"patina/assets/shapes"
	"patina/materials"
	"patina/materials/layers"
	"patina/stack"
)

// everyKind has both styles of decay, every kind of shader, holes, parallax, a material below the plane, and a name that looks like code.
func everyKind() *stack.Document {
	var parts []shapes.Part
	for _, kind := range materials.Shaders {
		parts = append(parts, shapes.Part{Name: string(kind), Shape: shapes.Ball(1, 4)})
	}
	doc := stack.New(`3 "odd"; names */`, shapes.Assemble(parts...))
	doc.Materials = nil
	for i, kind := range materials.Shaders {
		m := stack.NewMaterial(fmt.Sprint(doc.Name, i))
		m.Shader, m.Decay = kind, materials.Decays[i%2]
		m.Fill(materials.ReliefHeight, layers.Flat(0.5))
		m.Fill(materials.ReliefAlpha, layers.Flat(float32(i%2)))
		doc.Materials = append(doc.Materials, m)
		doc.Parts[i].Material = i
	}
	doc.PutBelowPlane(stack.NewMaterial("Mud"))
	doc.Resize(8)
	return doc
}

func TestUnitysShadersAndComponentCompile(t *testing.T) {
	needs(t, "glslangValidator", "mcs")
	t.Parallel()
	dir := exportedTo(t, t.TempDir(), "unity-live", everyKind())
	shaders := filepath.Join(dir, "Shaders")
	writeText(t, filepath.Join(shaders, "urp.hlsl"), readText(t, "testdata/unity/urp.hlsl"))
	withStandIn := func(text string) string {
		return regexp.MustCompile(`"Packages/.*"`).ReplaceAllString(text, `"urp.hlsl"`)
	}
	writeText(t, filepath.Join(shaders, "Passes.hlsl"), withStandIn(readText(t, filepath.Join(shaders, "Passes.hlsl"))))
	paths, _ := filepath.Glob(filepath.Join(shaders, "*.shader"))
	if len(paths) != len(materials.Shaders) {
		t.Fatalf("the shaders are %q", paths)
	}
	for _, path := range paths {
		text := readText(t, path)
		shared := withStandIn(regexp.MustCompile(`(?s)HLSLINCLUDE(.*?)ENDHLSL`).FindStringSubmatch(text)[1])
		compiled := map[string]bool{}
		for _, entry := range regexp.MustCompile(`#pragma (vert|frag)\w+ (\w+)`).FindAllStringSubmatch(text, -1) {
			if !compiled[entry[2]] {
				compiled[entry[2]] = true
				compileHLSL(t, shaders, shared+"\n#include \"Passes.hlsl\"\n", entry[1], entry[2])
			}
		}
	}

	graphs, _ := filepath.Glob(filepath.Join(dir, "ShaderGraph", "*.hlsl"))
	for _, path := range graphs[:2] {
		source := "#include \"../Shaders/urp.hlsl\"\n"
		for _, name := range regexp.MustCompile(`//   (\w+_map)`).FindAllStringSubmatch(readText(t, path), -1) {
			source += fmt.Sprintf("TEXTURE2D(%s); SAMPLER(sampler%[1]s);\n", name[1])
		}
		compileHLSL(t, filepath.Dir(path), source+readText(t, path)+`float4 main(float3 v : A) : SV_Target {
			float3 a, b, c; float d, e, f, g;
			PatinaDecay_float(v.xy, v.xy, v, v, v, v, v, v, v, v.xyzz, 0.0, 0.0, a, b, d, e, c, f, g); return a.xyzz; }`, "frag", "main")
	}

	// Unity itself sets the serialised fields and calls the private methods.
	command := exec.Command("mcs", "-warn:4", "-warnaserror", "-target:library", "-out:"+filepath.Join(dir, "test.dll"),
		"testdata/unity/UnityEngine.cs", filepath.Join(dir, "PatinaItem.cs"))
	if said, err := command.CombinedOutput(); err != nil {
		t.Errorf("%s", said)
	}
}

func TestUnitysAssetsHaveStableGUIDsAndTheRightColourSpaces(t *testing.T) {
	dir := exportedTo(t, t.TempDir(), "unity-live", everyKind())
	again := exportedTo(t, t.TempDir(), "unity-live", everyKind())
	owners := map[string]string{}
	var references []string
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || name[0] == '.' || strings.HasSuffix(name, ".meta") {
			return err
		}
		meta := readText(t, filepath.Join(dir, name+".meta"))
		guid := regexp.MustCompile(`(?m)^guid: ([0-9a-f]{32})$`).FindStringSubmatch(meta)[1]
		if owners[guid] != "" || meta != readText(t, filepath.Join(again, name+".meta")) {
			t.Errorf("%s shares its GUID with %q, or gets another each time", name, owners[guid])
		}
		owners[guid] = name
		isColour := regexp.MustCompile(`(albedo|light|aged)\.png`).MatchString(name)
		if strings.Contains(meta, "sRGBTexture: 1") != isColour {
			t.Errorf("%s has the wrong colour space", name)
		}
		references = append(references, regexp.MustCompile(`, guid: \w+`).FindAllString(meta+readText(t, filepath.Join(dir, name)), -1)...)
		return nil
	})
	if err != nil || references == nil {
		t.Fatal(err)
	}
	for _, reference := range references {
		if owners[strings.TrimPrefix(reference, ", guid: ")] == "" {
			t.Errorf("no asset has the%s", reference[1:])
		}
	}
}

// The function around the code is the one that Unreal writes for a Custom node.
func TestUnrealsCustomNodesCompile(t *testing.T) {
	needs(t, "glslangValidator")
	dir := exportedTo(t, t.TempDir(), "unreal-live", everyKind())
	type pin struct {
		Name, Kind string
		Vector     bool
	}
	var item struct {
		Nodes map[string]struct {
			File            string
			Inputs, Outputs []pin
		}
	}
	if err := json.Unmarshal([]byte(readText(t, filepath.Join(dir, "item.json"))), &item); err != nil || len(item.Nodes) != 2 {
		t.Fatal(err, item)
	}
	for _, node := range item.Nodes {
		source := "#define Texture2DSample(t, s, uv) t.Sample(s, uv)\n" +
			"#define Texture2DSampleLevel(t, s, uv, lod) t.SampleLevel(s, uv, lod)\n"
		for _, p := range append(node.Inputs, node.Outputs...) {
			switch {
			case p.Kind == "read":
				source += fmt.Sprintf("Texture2D %s; SamplerState %[1]sSampler;\n", p.Name)
			case p.Vector:
				source += "static float3 " + p.Name + ";\n"
			default:
				source += "static float " + p.Name + ";\n"
			}
		}
		compileHLSL(t, dir, source+"float3 main() : SV_Target {\n"+readText(t, filepath.Join(dir, node.File))+"}", "frag", "main")
	}
}
