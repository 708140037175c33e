package ui

import (
	"bytes"
	"image"
	"image/gif"
	"os"
	"path/filepath"
	"testing"

	"gioui.org/f32"

	"patina/assets"
	"patina/assets/shapes"
	"patina/materials"
	"patina/materials/layers"
	"patina/stack"
	"patina/stack/palette"
	"patina/stack/project"
	"patina/ui/shell/shelltest"
	"patina/viewport"
	"patina/viewport/display"
)

// openTwoCubes shows two cubes side by side, each with a material and an object of its own.
func openTwoCubes(t *testing.T) *shelltest.Window {
	model := &assets.Model{Parts: append(shapes.Cube().Parts, shapes.Cube().Parts...)}
	for i := range model.Parts[1].Vertices {
		model.Parts[1].Vertices[i].Position[0] += 1.5
	}
	d := stack.New("Cubes", model)
	d.Materials = []stack.Material{stack.NewMaterial("Left"), stack.NewMaterial("Right")}
	d.Objects = []stack.Object{stack.NewObject("Left"), stack.NewObject("Right")}
	d.Parts = []stack.Binding{{}, {Material: 1, Object: 1}}
	for _, id := range d.Sheets() {
		d.Sheet(id).Resize(64)
	}
	d.Objects[1].Fill(materials.Ageing, layers.Flat(0.4))
	d.Materials[0].Fill(materials.Albedo, layers.Flat(0.01)) // too dark, and between two of DXT's colours
	path := filepath.Join(t.TempDir(), "cubes"+project.Extension)
	if err := project.Save(path, d); err != nil {
		t.Fatal(err)
	}
	return open(t, path)
}

func showLook(w *shelltest.Window) {
	w.Shell.Edit("Look", func(d *stack.Document) { d.Styling = stack.Styling{Look: palette.Looks[0].Look(), Shown: true} })
	w.Settle()
}

// pointOnPart is where the middle of a part lies in the window.
func pointOnPart(w *shelltest.Window, part int) f32.Point {
	scene := w.Shell.View.Shown
	centre := w.Shell.Document().Model.Parts[part].Bounds().Centre()
	pixel, _ := scene.Camera.Project(centre, scene.Size)
	return w.Point("viewport", pixel.X()/float32(scene.Size.X), pixel.Y()/float32(scene.Size.Y))
}

func TestToolsWorkWhileALookIsShown(t *testing.T) {
	w := openTwoCubes(t)
	showLook(w)
	if w.Shell.View.Shown.Look() == nil {
		t.Fatal("the look is not shown")
	}
	w.Drag(pointOnPart(w, 1))
	w.Until("a click to select the right cube", func() bool { return w.Shell.Selection.Part == 1 })

	w.Command("Eyedropper")
	w.Drag(pointOnPart(w, 1))
	w.Until("the eyedropper to hand over to the brush", func() bool { return w.Shell.View.Tool().Name == "Brush" })

	at := pointOnPart(w, 0)
	w.Drag(at.Sub(f32.Pt(40, 0)), at, at.Add(f32.Pt(40, 0)))
	w.Settle()
	if got := w.Shell.Composite().Objects[0].Highest(materials.Ageing); got != 102 {
		t.Errorf("the stroke left an Ageing of %d on the left cube, want the 102 picked from the right one", got)
	}
}

func TestASavedPictureIsWhatTheScreenShows(t *testing.T) {
	renderer, err := viewport.Open()
	if err != nil {
		t.Skip(err)
	}
	defer renderer.Close()
	w := openTwoCubes(t)
	state := &w.Shell.View.State
	plain := *state
	asShipped := func(comparison display.Comparison) func() {
		return func() {
			state.Layout = viewport.Split
			state.Shipped.On = true
			state.Shipped.Comparison = comparison
		}
	}
	views := []struct {
		name   string
		choose func()
	}{
		{"shaded", func() {}},
		{"split", func() { state.Layout = viewport.Split }},
		{"line-up", func() { state.LineUp = true }},
		{"channel", func() { w.Command("View: Smoothness") }},
		{"mask", func() { w.Command("Layer's mask") }},
		{"validation", func() { w.Command("Validation") }},
		{"shipped", asShipped(display.Alone)},
		{"wipe", asShipped(display.Wipe)},
		{"error", asShipped(display.ErrorMap)},
		{"look", func() { showLook(w) }},
	}
	seen := map[string]string{}
	for _, view := range views {
		*state = plain
		view.choose()
		w.Settle()

		// A tiny viewport keeps this quick. The next frame restores the size.
		screen := w.Shell.View.Shown
		screen.Size = image.Pt(64, 32)
		state.Size = screen.Size.Div(2)
		w.Picked = filepath.Join(t.TempDir(), "saved.png")
		w.Command("Save a picture…")
		w.Settle()

		picture, err := renderer.Render(t.Context(), screen, viewport.LiveSamples, nil)
		if err != nil {
			t.Fatal(err)
		}
		want := filepath.Join(t.TempDir(), "screen.png")
		if err := viewport.SavePNG(want, picture); err != nil {
			t.Fatal(err)
		}
		saved, _ := os.ReadFile(w.Picked)
		shown, _ := os.ReadFile(want)
		if !bytes.Equal(saved, shown) {
			t.Errorf("%s: the saved picture is not the screen's", view.name)
		}
		if other, found := seen[string(shown)]; found {
			t.Errorf("%s looks just like %s", view.name, other)
		}
		seen[string(shown)] = view.name
	}
}

func TestTheWindowSavesATurntable(t *testing.T) {
	w := openTwoCubes(t)
	w.Shell.View.State.Size = image.Pt(16, 8)
	w.Picked = filepath.Join(t.TempDir(), "turntable")
	w.Command("Save a turntable…")
	w.Settle()
	file, _ := os.ReadFile(w.Picked + ".gif")
	if read, err := gif.DecodeAll(bytes.NewReader(file)); err != nil || len(read.Image) != display.DefaultFrames {
		t.Errorf("the turntable is not a whole GIF: %v", err)
	}
}
