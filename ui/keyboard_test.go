package ui

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gioui.org/io/event"
	"gioui.org/io/input"
	"gioui.org/io/key"
	"gioui.org/layout"

	"patina/materials"
	"patina/ui/kit"
	"patina/ui/shell/shelltest"
)

// pointerShortcuts are the controls that Tab passes by, since they only repeat another.
var pointerShortcuts = regexp.MustCompile(strings.Join([]string{
	`^Add .* as a layer$`,              // in each material's own menu
	`^(Smoothness|Gloss|Purity) of `,   // a sphere under its slider
	`^\S+ (made|decayed|dead|mottle)$`, // a look's row, then its block's name
}, "|"))

// tabRound presses Tab until the focus has been all round, and checks that it met every control, each in sight.
func tabRound(t *testing.T, w *shelltest.Window, place string) {
	t.Helper()
	for w.Tab(); w.UI.Focus() != (kit.Focus{}); {
		w.Tab()
	}
	unmet := map[string]int{}
	for _, node := range w.Router.AppendSemantics(nil) {
		if name := node.Desc.Label; name != "" && !node.Desc.Disabled && !pointerShortcuts.MatchString(name) {
			unmet[name]++
		}
	}
	if len(unmet) == 0 {
		t.Errorf("%s has no controls", place)
	}
	for w.Tab(); w.UI.Focus() != (kit.Focus{}); w.Tab() {
		focus := w.UI.Focus()
		nodes := w.Router.AppendSemantics(nil)
		unmet[focus.Name]--
		id, _ := w.Router.SemanticAt(layout.FPt(focus.Rect.Min.Add(focus.Rect.Max).Div(2)))
		i := slices.IndexFunc(nodes, func(n input.SemanticNode) bool { return n.ID == id })
		if i < 0 || !nodes[i].Desc.Bounds.In(focus.Rect) {
			t.Errorf("%s: %q has the focus at %v, but is out of sight", place, focus.Name, focus.Rect)
		}
	}
	for name, count := range unmet {
		if count > 0 {
			t.Errorf("%s: Tab does not reach %q", place, name)
		}
	}
}

func choose(t *testing.T, w *shelltest.Window, labels ...string) {
	t.Helper()
	for _, label := range labels {
		if !w.Command(label) {
			t.Fatalf("%q cannot be run", label)
		}
		w.Settle()
		w.Shell.Messages.List = nil
		w.Send()
	}
}

func TestTabReachesEveryControlOfEveryPanel(t *testing.T) {
	w := openCube(t)
	w.Click("Optics texture")
	w.Click("Material settings")
	choose(t, w, "Edit a look", "Add a waterline or snow line", "New pattern layer", "Add mask: Paint, starting shown",
		"As shipped", "3D and 2D views")
	w.Await("Wipe edge")
	panels := 0
	for _, a := range w.Shell.Actions.All() {
		if strings.HasSuffix(a.Label, " panel") && strings.HasPrefix(a.Label, "Show") && w.Shell.Can(a) {
			choose(t, w, a.Label)
			tabRound(t, w, a.Label)
			panels++
		}
	}
	if panels < 14 {
		t.Errorf("only %d panels were tried", panels)
	}
}

func TestTabReachesEveryControlOfADialogAndThenGoesBack(t *testing.T) {
	w := openCube(t)
	w.Picked = writeTiles(t, t.TempDir())
	slide(w, "Smoothness", 1)
	for label, picked := range map[string]string{
		"Export as…": "", "Bake…": "", "Find a command…": "", "Keys and mouse…": "", "Messages…": "", "Quit": "",
		"New library layer…": "", "Save this material to the library…": "",
		"Materials by colour ID…": w.Picked, "Import textures…": filepath.Dir(w.Picked),
	} {
		w.Picked = picked
		tabTo(t, w, "Gloss")
		choose(t, w, label)
		if _, behind := w.Lookup("Gloss"); behind {
			t.Fatalf("%s opened no dialog", label)
		}
		if label != "Find a command…" { // whose field keeps the keys, and takes the arrows for its list
			tabRound(t, w, label)
		}
		w.Key(key.NameEscape, 0)
		if w.UI.Focus().Name != "Gloss" {
			t.Fatalf("after %s the focus is on %q", label, w.UI.Focus().Name)
		}
	}
}

func tabTo(t *testing.T, w *shelltest.Window, name string) {
	t.Helper()
	for range 500 {
		w.Tab()
		if w.UI.Focus().Name == name {
			return
		}
	}
	t.Fatalf("Tab does not reach %q", name)
}

func TestAPopupKeepsTabAndThenGivesTheFocusBack(t *testing.T) {
	w := openCube(t)
	popups := map[string]string{
		"Emission": "Emission shade", "View mode": "", "Choose this part's material and object, and what it is for": "", "File": "",
	}
	for opener, first := range popups {
		tabTo(t, w, opener)
		w.Key(key.NameReturn, 0)
		w.Tab()
		if w.UI.Focus().Name != first {
			t.Errorf("in %s, Tab went to %q", opener, w.UI.Focus().Name)
		}
		w.Key(key.NameEscape, 0)
		if w.UI.Focus().Name != opener {
			t.Errorf("after %s the focus is on %q", opener, w.UI.Focus().Name)
		}
	}
}

func TestCtrlTabGoesRoundThePanelsAndKeysMoveTheCamera(t *testing.T) {
	w := openCube(t)
	var met []string
	for range 6 {
		w.Key(key.NameTab, key.ModShortcut)
		met = append(met, w.UI.Focus().Name)
	}
	if want := []string{"Textures", "Parts", "Surface", "Peak", "viewport", "Textures"}; !slices.Equal(met, want) {
		t.Fatalf("Ctrl+Tab met %q", met)
	}
	w.Key(key.NameTab, key.ModShortcut|key.ModShift)
	camera := &w.Shell.View.State.Camera
	before := *camera
	w.Key("+", key.ModShift)
	if camera.Distance >= before.Distance {
		t.Error("plus did not zoom in")
	}
	w.Key(key.NameRightArrow, key.ModShift)
	if camera.Target == before.Target {
		t.Error("Shift and an arrow did not pan")
	}
}

// burst is a key, some text and Enter, all between two frames.
func burst(name key.Name, held key.Modifiers, text string) []event.Event {
	events := []event.Event{key.Event{Name: name, Modifiers: held}}
	for i, letter := range []rune(text) {
		events = append(events, key.Event{Name: key.Name(strings.ToUpper(string(letter)))},
			key.EditEvent{Range: key.Range{Start: i, End: i}, Text: string(letter)})
	}
	return append(events, key.Event{Name: key.NameReturn})
}

func TestTextTypedAheadOfASlowFrameReachesItsField(t *testing.T) {
	for _, clicked := range []string{"viewport", "Smoothness", "Parts"} {
		w := openCube(t)
		w.Click(clicked)
		w.Send(burst("K", key.ModShortcut, "wireframe")...)
		if !w.Shell.View.State.Wireframe {
			t.Errorf("after a click on %s, the palette missed its command", clicked)
		}
		w.Click(clicked)
		w.Send(burst(key.NameF2, 0, "best")...)
		if layer := w.Shell.Selection.Layer(w.Shell.Document(), materials.MaterialUV); layer.Name != "best" || w.Shell.View.Tool().Paints {
			t.Errorf("after a click on %s, the layer is called %q and the tool is %s", clicked, layer.Name, w.Shell.View.Tool().Name)
		}
	}
}

func TestEnterGivesADialogsFirstAnswerUnlessAnotherHasTheFocus(t *testing.T) {
	w := openCube(t)
	for _, closes := range []bool{true, false} {
		w.Picked = t.TempDir()
		choose(t, w, "Export as…")
		if closes {
			tabTo(t, w, "Close")
		}
		w.Key(key.NameReturn, 0)
		w.Settle()
		if files, _ := os.ReadDir(w.Picked); closes != (len(files) == 0) {
			t.Errorf("with the focus on Close %v, %d files were written", closes, len(files))
		}
	}
}
