package palette

import (
	"io"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"patina/materials"
	"patina/materials/layers"
	"patina/materials/library"
	"patina/presets"
	"patina/stack"
	"patina/stack/composite"
	"patina/stack/importers"
	"patina/stack/project"
	"patina/stack/safefile"
	"patina/stack/samples"
	"patina/textures"
	"patina/textures/imagefile"
)

func composed(t *testing.T, doc *stack.Document) *stack.Composite {
	t.Helper()
	c, err := composite.Of(t.Context(), doc.WithFlatDecay())
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestSixLooksShareTheBuildingRowsAndDecayToRough(t *testing.T) {
	most := 0
	for _, shipped := range Looks {
		look := shipped.Look()
		if err := look.Check(); err != nil {
			t.Fatal(look.Name, err)
		}
		most = max(most, len(look.Rows))
		for i, row := range look.Rows {
			if i < len(presets.BuildingRows) && row.Name != presets.BuildingRows[i] {
				t.Errorf("%s: row %d is %s", look.Name, i, row.Name)
			}
			if made := row.Made; made[0].Color.Luminance() >= made[1].Color.Luminance() {
				t.Errorf("%s: %s does not run from dark to light", look.Name, row.Name)
			}
			if roughness := min(row.Dead[1].Roughness, row.Mottle[1].Roughness); roughness < 0.7 {
				t.Errorf("%s: dead %s has roughness %g", look.Name, row.Name, roughness)
			}
		}
	}
	if len(Looks) != 6 || most < 19 {
		t.Errorf("%d looks, the largest of %d rows", len(Looks), most)
	}
}

func TestARowKeepsItsMaterialsColourMetalAndGlow(t *testing.T) {
	copper := RowOf("", library.Builtin("Copper"), 1).Made[1]
	if copper.Metal < 0.99 || copper.Color.Hex() != (materials.RGB{0.932, 0.623, 0.522}).Hex() {
		t.Errorf("copper is %+v", copper)
	}
	neon := library.Builtin("Neon")
	if got, want := RowOf("", neon, 8).Made[1].Emission[2]*8, neon.Properties.EmissionMax; got < 0.99*want || got > 1.01*want {
		t.Errorf("neon emits %g, want %g", got, want)
	}
}

func TestABakePutsRowsAndLightInTheFirstUVAndWearInTheSecond(t *testing.T) {
	c := composed(t, samples.Open("sample"))
	look := Looks[1].Look()
	folder := t.TempDir()
	if err := Export(t.Context(), folder, c, look, safefile.Guard{}); err != nil {
		t.Fatal(err)
	}
	scene, err := importers.ReadScene(t.Context(), filepath.Join(folder, "lantern-shrine.glb"))
	if err != nil {
		t.Fatal(err)
	}
	var lights, thresholds []float32
	for i, part := range scene.Model().Parts {
		want := look.UV(look.RowByName(c.Document.Styling.Rows[i]), 0)[1]
		for _, v := range part.Vertices {
			light, threshold, crevice := (128*v.UV[0][0]-2)/28, v.UV[1][0], v.UV[1][1]
			if v.UV[0][1] != want || !(light >= 0 && light <= 1-crevice+1e-4 && threshold > 0 && crevice >= -1e-4) {
				t.Fatalf("%s has UVs %v, and its row is at %g", part.Name, v.UV, want)
			}
			lights, thresholds = append(lights, light), append(thresholds, threshold)
		}
	}
	if slices.Min(lights) > 0.1 || slices.Max(lights) < 0.9 || slices.Min(thresholds) > 0.1 || slices.Max(thresholds) < 1 {
		t.Errorf("light spans %g to %g, and thresholds %g to %g",
			slices.Min(lights), slices.Max(lights), slices.Min(thresholds), slices.Max(thresholds))
	}
}

func TestEditingALookBakesNothingAndPaintingDoes(t *testing.T) {
	doc := samples.Open("cube")
	look := Looks[0].Look()
	c := composed(t, doc)
	baker := new(Baker)
	first, _ := baker.Bake(t.Context(), c, look)
	if edited, _ := baker.Bake(t.Context(), c, look.Clone()); edited.Model != first.Model || edited.Palette == first.Palette {
		t.Error("an edit of the look should change its palette and keep the model")
	}
	doc = doc.Clone()
	doc.Objects[0].Fill(materials.Ageing, layers.Flat(1))
	if aged, _ := baker.Bake(t.Context(), composed(t, doc), look); aged.Model.Parts[0].Vertices[0].UV[1][0] != 1.0/255 {
		t.Error("a fully aged surface should have the least threshold")
	}
}

func TestPartsFindTheirRows(t *testing.T) {
	doc := samples.Open("cube")
	look := Looks[1].Look()
	for _, c := range []struct{ part, material, chosen, want string }{
		{"Cube", "Material", "", "wall"}, {"ROOF.001", "Oak", "", "roof"}, {"Cube", "Red brick", "", "brick"},
		{"window2", "Material", "", "glass"}, {"Roof", "Oak", "rope", "rope"}, {"Cube", "Walnut", "gone", "frame"},
	} {
		doc.Model.Parts[0].Name, doc.Materials[0].Name = c.part, c.material
		doc.Styling.AssignRow(0, c.chosen)
		if got := look.Rows[Rows(doc, look)[0]].Name; got != c.want {
			t.Errorf("%+v uses %s", c, got)
		}
	}
}

func TestALookSurvivesItsFilesAndAProject(t *testing.T) {
	look := Looks[1].Look()
	name := filepath.Join(t.TempDir(), "town")
	if err := Save(name+Extension, look); err != nil {
		t.Fatal(err)
	}
	for _, ending := range endings() {
		if read, err := Find(name + ending); err != nil || !reflect.DeepEqual(read, look) {
			t.Errorf("opening %s changed the look: %v", ending, err)
		}
	}
	doc := samples.Open("plane")
	doc.Styling = stack.Styling{Look: look, Rows: []string{"roof"}, Shown: true}
	if err := project.Save(name+project.Extension, doc); err != nil {
		t.Fatal(err)
	}
	if read, err := project.Load(name + project.Extension); err != nil || !reflect.DeepEqual(read.Styling, doc.Styling) {
		t.Errorf("a project changed the look: %v", err)
	}
}

func writePicture(t *testing.T, path string, img *textures.Bytes) {
	t.Helper()
	later := time.Now().Add(time.Minute)
	err := safefile.Write(path, func(w io.Writer) error { return imagefile.EncodePNG(w, img) })
	if err != nil || os.Chtimes(path, later, later) != nil {
		t.Fatal(err)
	}
}

func TestARepaintedPictureIsNotLost(t *testing.T) {
	look := Looks[0].Look()
	name := filepath.Join(t.TempDir(), "shrine")
	if err := Save(name+Extension, look); err != nil {
		t.Fatal(err)
	}
	base := look.Palette().Base
	*base.At(16, 6) = [4]uint8{0, 255, 0, 255}
	writePicture(t, name+PictureEndings[0], base)
	read, err := Find(name + Extension)
	if err != nil || *read.Palette().Base.At(16, 6) != *base.At(16, 6) || read.Rows[1].Library != "Red lacquer" {
		t.Fatal("the paint or the row's name was lost", err)
	}
	writePicture(t, name+PictureEndings[0], textures.New[uint8](64, 64))
	if _, err := Find(name + PictureEndings[1]); err == nil || !strings.Contains(err.Error(), "64×64") {
		t.Errorf("a picture of the wrong size: %v", err)
	}
	if err := Save(name+Extension, look); err == nil || !strings.Contains(err.Error(), "left alone") {
		t.Errorf("saving over a texture: %v", err)
	}
}

func BenchmarkBake(b *testing.B) {
	c, _ := composite.Of(b.Context(), samples.Open("sample"))
	look := Looks[0].Look()
	for b.Loop() {
		_, _ = Bake(b.Context(), c, look)
	}
}
