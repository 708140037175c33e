package baking

import (
	"os"
	"path/filepath"
	"testing"

	"gioui.org/io/key"

	"patina/assets"
	"patina/assets/shapes"
	"patina/materials"
	"patina/materials/layers"
	"patina/stack"
	"patina/stack/bake"
	"patina/stack/project"
	"patina/textures/imagefile"
	"patina/ui/shell/shelltest"
	"patina/viewport"
)

func openSky(w *shelltest.Window) (mean float32) {
	light := w.Shell.TexturesOf(stack.SheetID{Set: materials.ObjectUV})[materials.LightMap].Join()
	for i := 3; i < len(light.Pix); i += 4 {
		mean += float32(light.Pix[i]) / 255 / float32(light.Width*light.Height)
	}
	return mean
}

func TestAGroundDarkensTheBakeAndUndoes(t *testing.T) {
	w := shelltest.Open(t, shelltest.PlainCube(t), Install)
	before := openSky(w)
	w.Key("B", key.ModShortcut)
	w.Click("Ground")
	w.Drag(w.Point("Bake", 0.5, 0.5))
	// The top sees all of the sky, four sides half and the bottom none.
	w.Settle()
	if before < 0.95 || openSky(w) < 0.35 || openSky(w) > 0.65 {
		t.Fatalf("open sky went from %v to %v", before, openSky(w))
	}
	w.Picked = filepath.Join(t.TempDir(), "ao.png")
	w.Click("Save as PNG…")
	w.Settle()
	if _, err := imagefile.Read(w.Picked); err != nil {
		t.Error(err)
	}
	w.Shell.Go(0)
	w.Settle()
	if openSky(w) != before {
		t.Errorf("undo left %v", openSky(w))
	}
}

// chooseAndBake runs one kind of bake from the dialog.
func chooseAndBake(w *shelltest.Window, kind string, choose func()) {
	w.Key("B", key.ModShortcut)
	w.Click(kind)
	choose()
	w.Click("Bake")
	w.Settle()
}

func TestAHighPolySlopeTiltsTheNormals(t *testing.T) {
	w := shelltest.Open(t, shelltest.PlainCube(t), Install)
	d := stack.New("Plane", shapes.Plane())
	d.Objects[0].Resize(64)
	w.Shell.Replace(d, "")
	// It comes forward by 1 in 20 toward the right, so it faces a little to the left.
	w.Picked = filepath.Join(t.TempDir(), "slope.obj")
	if err := os.WriteFile(w.Picked, []byte("v -1 -1 -0.05\nv 1 -1 0.05\nv 1 2 0.05\nv -1 2 -0.05\nf 1 2 3 4\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	chooseAndBake(w, "High-poly detail", func() {
		w.Click("Choose…")
		w.Settle()
	})
	forms := w.Shell.TexturesOf(stack.SheetID{Set: materials.ObjectUV})[materials.FormsMap]
	left, right := forms.At(24, 32), forms.At(40, 32)
	if left[0] < 120 || left[0] > 122 || left[1] < 127 || left[1] > 128 || left[3] >= right[3] {
		t.Errorf("forms is %v on the left and %v on the right; messages: %v", left, right, w.Shell.Messages.List)
	}
}

func TestALampLightsTheFloorBelowIt(t *testing.T) {
	w := shelltest.Open(t, shelltest.PlainCube(t), Install)
	d := stack.New("Lamp", shapes.Assemble(
		shapes.Part{Name: "Floor", Shape: shapes.Rectangle(2, 2).Pitch(-90)},
		shapes.Part{Name: "Lamp", Shape: shapes.Ball(0.3, 12).Move(0, 0.6, 0)}))
	lamp := layers.New("Lamp", layers.Channels{materials.Emission: layers.FlatColor(materials.RGB{1, 0, 0})})
	lamp.Masks = []layers.Mask{layers.NewMask("Parts", layers.Source{Parts: []int{1}})}
	d.Objects[0].Layers = append(d.Objects[0].Layers, lamp)
	d.Objects[0].Resize(64)
	w.Shell.Replace(d, "")
	w.Settle()
	floor := func() [4]uint8 {
		uv := d.Model.UVAt(assets.Point{B: 0.3, C: 0.3}, int(materials.ObjectUV)).Mul(64)
		return w.Shell.TexturesOf(stack.SheetID{Set: materials.ObjectUV})[materials.LightMap].At(int(uv.X()), int(uv.Y()))
	}
	before := floor()
	chooseAndBake(w, "Self-illumination", func() {})
	if after := floor(); before[0] != 0 || after[0] < 20 || after[1] != 0 {
		t.Errorf("the floor's light went from %v to %v; messages: %v", before, after, w.Shell.Messages.List)
	}
}

func TestTheHighPolyBesideAModelIsOfferedAndItsMissesAreShown(t *testing.T) {
	dir := t.TempDir()
	// The high-poly covers only the left half of the plane.
	half := []byte("v -1 -1 0\nv 0 -1 0\nv 0 2 0\nv -1 2 0\nf 1 2 3 4\n")
	if err := os.WriteFile(filepath.Join(dir, "wall_high.obj"), half, 0o600); err != nil {
		t.Fatal(err)
	}
	w := shelltest.Open(t, shelltest.PlainCube(t), Install)
	d := stack.New("Wall", shapes.Plane())
	d.Origin = filepath.Join(dir, "wall_low.fbx")
	d.Objects[0].Resize(64)
	w.Shell.Replace(d, "")
	w.Key("B", key.ModShortcut)
	w.Click("Bake")
	w.Settle()
	for _, name := range []layers.Map{layers.OcclusionMap, layers.CurvatureMap, layers.ThicknessMap, layers.IDMap, layers.MissedMap} {
		if !w.Shell.Document().Objects[0].Maps[name].IsArtists() {
			t.Errorf("it made no %s map; messages: %v", name, w.Shell.Messages.List)
		}
	}
	if w.Shell.View.State.View.Mode != viewport.Validation {
		t.Error("the missed rays are not shown")
	}
	path := filepath.Join(dir, "wall.patina")
	if err := project.Save(path, w.Shell.Document()); err != nil {
		t.Fatal(err)
	}
	if again, err := project.Load(path); err != nil || len(again.Objects[0].Maps) != 5 || bake.Lacks(again) {
		t.Errorf("the maps did not survive saving: %v", err)
	}
}
