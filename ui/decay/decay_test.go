package decay_test

import (
	"bytes"
	"path/filepath"
	"testing"

	"patina/materials"
	"patina/materials/layers"
	"patina/stack"
	"patina/stack/composite"
	"patina/stack/project"
	"patina/ui"
	"patina/ui/editor"
	"patina/ui/shell"
	"patina/ui/shell/shelltest"
	"patina/viewport"
)

func open(t *testing.T, source string) *shelltest.Window {
	w := shelltest.Open(t, source, ui.Features...)
	w.Shell.ShowPanel(shell.DecayPanel)
	w.Settle()
	return w
}

func texels(c *stack.Composite, t materials.Texture) []byte { return c.OfPart(0, t).Join().Pix }

// changesWeatherAlone checks an edit together with undo, saving and opening again.
func changesWeatherAlone(t *testing.T, w *shelltest.Window, edit func()) {
	t.Helper()
	before := w.Shell.Composite()
	edit()
	w.Settle()
	after := w.Shell.Composite()
	for texture := range materials.TextureCount {
		changed := !bytes.Equal(texels(before, texture), texels(after, texture))
		if changed && !texture.Simulated() || !changed && texture == materials.WeatherMap {
			t.Errorf("%v changed: %v", texture, changed)
		}
	}

	path := filepath.Join(t.TempDir(), "saved"+project.Extension)
	if err := project.Save(path, after.Document); err != nil {
		t.Fatal(err)
	}
	loaded, err := project.Load(path)
	if err != nil {
		t.Fatal(err)
	}
	reopened, err := composite.Of(t.Context(), loaded)
	if err != nil || !bytes.Equal(texels(reopened, materials.WeatherMap), texels(after, materials.WeatherMap)) {
		t.Errorf("saved and opened again, the weather differs: %v", err)
	}

	w.Shell.RunAction(editor.UndoAction)
	w.Settle()
	if !bytes.Equal(texels(w.Shell.Composite(), materials.WeatherMap), texels(before, materials.WeatherMap)) {
		t.Error("undone, the weather differs")
	}
}

func stroke(w *shelltest.Window) {
	w.Drag(w.Point("viewport", 0.45, 0.5), w.Point("viewport", 0.55, 0.5))
}

func TestEachControlSteersTheWeatherAndLeavesPeakAlone(t *testing.T) {
	for name, use := range map[string]func(*shelltest.Window) (edit func()){
		"climate": func(w *shelltest.Window) func() { return func() { w.Command("Climate: desert") } },
		"ground":  func(w *shelltest.Window) func() { return func() { w.Enter("Ground value", "-1") } },
		"moving":  func(w *shelltest.Window) func() { return func() { w.Click(w.Shell.Document().PartName(0)) } },
		"leak": func(w *shelltest.Window) func() {
			w.Click("Place a leak")
			return func() { w.Click("viewport") }
		},
		"correction": func(w *shelltest.Window) func() {
			w.Click("Click")
			return func() { w.Click("viewport") }
		},
		"dirt brush": func(w *shelltest.Window) func() {
			w.Click("Dirt")
			return func() { stroke(w) }
		},
		"substance brush": func(w *shelltest.Window) func() {
			w.Click("Paint")
			w.Await("Make unique")
			w.Click("Make unique")
			return func() { stroke(w) }
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := open(t, shelltest.PlainCube(t))
			edit := use(w)
			w.Settle()
			changesWeatherAlone(t, w, edit)
		})
	}
}

func TestTheViewsShowTheGuessesAndEachCause(t *testing.T) {
	w := open(t, shelltest.PlainCube(t))
	w.Click("Show")
	w.Settle()
	if found := w.Shell.View.Content().Substances; len(found) != 1 || found[0].Name != "plastic" {
		t.Errorf("the legend has %v", found)
	}
	for _, cause := range layers.Causes {
		view := viewport.View{Mode: viewport.Cause, Cause: cause}
		w.Shell.View.State.Show(view)
		w.Settle()
		if shown := w.Shell.View.Shown; shown.View != view || shown.Overlay[stack.ObjectID(0)] == nil {
			t.Errorf("%s shows %v", cause, shown.View)
		}
	}
}

func TestAProjectOfFormat1IsFlatUntilOneClick(t *testing.T) {
	w := open(t, "../../stack/project/testdata/project1.patina")
	if w.Shell.Document().IsWeathered() || !w.Shell.Composite().Objects[0].IsNeutral(materials.WeatherMap) {
		t.Fatal("it opened weathered")
	}
	w.Click("Weather this model")
	w.Settle()
	if !w.Shell.Document().IsWhollyWeathered() || w.Shell.Composite().Objects[0].IsNeutral(materials.WeatherMap) {
		t.Error("it is still flat")
	}
}
