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
	"patina/stack/export/godot"
	"patina/stack/palette"
	"patina/stack/safefile"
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

func TestExportingAgainKeepsGodotsIDsAndTheUsersSettings(t *testing.T) {
	o := export.Options{Target: "godot"}
	dir, _ := exported(t, onSquare(nil), o)
	const settings = "textures/Material/albedo.png.import"
	edited := map[string]string{
		settings:    "[remap]\r\nuid=\"uid://abc\"\r\n[params]\r\ncompress/mode=2\r\n",
		"item.tscn": "[gd_scene load_steps=4 format=3 uid=\"uid://def\"]\n",
	}
	for name, text := range edited {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	forced := export.Request{Document: onSquare(nil), Dir: dir, Options: o, Guard: safefile.Guard{Force: true}}
	if _, err := godot.Target.Export(t.Context(), forced, nil); err != nil {
		t.Fatal(err)
	}
	files := contents(t, dir)
	if files[settings] != edited[settings] || !strings.HasPrefix(files["item.tscn"], `[gd_scene format=3 uid="uid://def"]`) {
		t.Errorf("got %q and %q", files[settings], files["item.tscn"])
	}
}
