package targets

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"patina/assets/gltf"
	"patina/assets/shapes"
	"patina/materials"
	"patina/stack"
	"patina/stack/export"
	"patina/stack/palette"
)

func TestAGodotFolderIsWholeAndKeepsNamesOutOfItsCode(t *testing.T) {
	const typed = "a\"]\n[node name=\"x\"] ../b_col"
	look, err := palette.Find(palette.Looks[0].Name)
	if err != nil {
		t.Fatal(err)
	}
	look = look.Clone()
	look.Name = typed
	for _, shown := range []bool{false, true} {
		model := shapes.Assemble(shapes.Part{Name: typed, Shape: shapes.Ball(1, 8)}, shapes.Part{Name: typed, Shape: shapes.Ball(2, 8)})
		doc := stack.New(typed, model)
		doc.Materials = append(doc.Materials, stack.NewMaterial(""))
		doc.Parts[1].Material = 1
		doc.Materials[1].Shader = materials.Glass
		doc.Conditions.Decayed.Wear = 0.625
		doc.Styling = stack.Styling{Look: look, Shown: shown}
		doc.PutBelowPlane(stack.NewMaterial(""))
		for _, id := range doc.Sheets() {
			doc.Sheet(id).Name = typed
			doc.Sheet(id).Resize(8)
		}
		dir := t.TempDir()
		report, err := Write(t.Context(), doc, dir, export.Options{Target: "godot"}, nil)
		if err != nil {
			t.Fatal(err)
		}
		read := func(name string) string {
			text, _ := os.ReadFile(filepath.Join(dir, name))
			return string(text)
		}
		for _, name := range report.Files {
			checkGodotFile(t, name, read(name), report.Files)
		}
		scene, err := gltf.Read([]byte(read("model.glb")), dir)
		if err != nil || scene.Model().Triangles() != doc.Model.Triangles() {
			t.Fatalf("error %v; want the whole model", err)
		}
		if dressed := strings.Count(read("item.tscn"), "surface_material_override/"); dressed != len(scene.Meshes) {
			t.Errorf("%d of %d surfaces have a material", dressed, len(scene.Meshes))
		}
		states := read("states.tres")
		if !strings.Contains(states, `decayed = {"wear": 0.625,`) ||
			strings.Contains(states, fmt.Sprint("grime_color = Vector3(", look.GrimeColor[0])) != shown {
			t.Errorf("the states are\n%s", states)
		}
	}
}

func checkGodotFile(t *testing.T, name, text string, all []string) {
	var wanted []string
	if ending := path.Ext(name); ending == ".png" || ending == ".glb" {
		wanted = []string{path.Base(name) + ".import"}
		text = ""
	}
	for _, link := range regexp.MustCompile(`(?:path=|#include |preload\()"(.*?)"`).FindAllStringSubmatch(text, -1) {
		wanted = append(wanted, link[1])
	}
	for _, other := range wanted {
		if !slices.Contains(all, path.Join(path.Dir(name), other)) {
			t.Errorf("%s needs %s", name, other)
		}
	}
	if strings.Contains(text, `name="x"`) {
		t.Errorf("a typed name became part of %s", name)
	}
}
