package kit_test

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"gioui.org/f32"
	"gioui.org/io/key"
	"gioui.org/io/pointer"
	"gioui.org/unit"

	"patina/materials"
	"patina/ui/kit"
	"patina/ui/kit/kittest"
)

func form(t *testing.T, rows func(*kit.Form)) *kittest.Driver {
	return kittest.New(t, 400, 300, func(b kit.Box) { b.Form("form", rows) })
}

func near(t *testing.T, what string, got, want float32) {
	t.Helper()
	if math.Abs(float64(got-want)) > 0.006*max(1, float64(want)) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func TestSliderTakesEveryKindOfInput(t *testing.T) {
	v := float32(0.5)
	d := form(t, func(f *kit.Form) { f.Slider(kit.Slider{Label: "Gloss", Default: 0.125}, &v) })
	at := func(share float32) f32.Point { return d.Point("Gloss", share, 0.5) }

	d.Drag(at(0.2), at(0.5), at(0.8))
	near(t, "drag", v, 0.8)
	d.Modifiers = key.ModShift
	d.Drag(at(0.1), at(0.6))
	near(t, "fine drag", v, 0.85)
	d.Modifiers = 0
	d.Key(key.NameRightArrow, 0)
	d.Key(key.NameUpArrow, 0)
	near(t, "arrows", v, 0.87)
	d.Drag(at(0.5), at(1.5))
	near(t, "drag past the end", v, 1)

	for typed, want := range map[string]float32{"0.3": 0.3, "0,25": 0.25, "7": 1, "-2": 0, "NaN": 0.6, "shiny": 0.6} {
		v = 0.6
		d.Enter("Gloss value", typed)
		near(t, "typing "+typed, v, want)
	}

	before := d.UI.Gesture()
	d.Click("Gloss")
	d.Drag(at(0.5))
	near(t, "double-click", v, 0.125)
	if gestures := d.UI.Gesture() - before; gestures != 1 {
		t.Errorf("a double-click made %d gestures", gestures)
	}

	d.Key(key.NameReturn, 0)
	d.Type("0.9")
	d.Key(key.NameReturn, 0)
	near(t, "Enter, then typing", v, 0.9)
}

func TestLogSliderSpacesByRatio(t *testing.T) {
	v := float32(1)
	d := form(t, func(f *kit.Form) { f.Slider(kit.Slider{Label: "Tiling", Min: 1, Max: 100, Log: true}, &v) })
	d.Click("Tiling")
	near(t, "the middle", v, 10)
}

func TestFieldCommitsOnLeavingAndDropsOnEscape(t *testing.T) {
	name, changes := "Oak", 0
	d := form(t, func(f *kit.Form) {
		if f.Input("Name", "", &name) {
			changes++
		}
	})
	d.Click("Name")
	d.Type("Pine")
	if !d.UI.Typing() || name != "Oak" {
		t.Fatalf("while typing: typing %v, name %q", d.UI.Typing(), name)
	}
	d.Key(key.NameEscape, 0)
	if d.UI.Typing() || name != "Oak" {
		t.Fatalf("after Escape: typing %v, name %q", d.UI.Typing(), name)
	}
	d.Click("Name")
	d.Type("Élm")
	d.Drag(f32.Pt(200, 250))
	if d.UI.Typing() || name != "Élm" || changes != 1 {
		t.Errorf("after a click outside: typing %v, name %q, %d changes", d.UI.Typing(), name, changes)
	}
}

func TestEveryControlWorksByKeyboardAlone(t *testing.T) {
	var (
		on, clicked bool
		chosen      int
		v           float32
	)
	d := form(t, func(f *kit.Form) {
		f.Toggle("Shadows", "", &on)
		f.Choice("Sky", "", []string{"Noon", "Sunset", "Night"}, &chosen)
		f.Space(600)
		f.Slider(kit.Slider{Label: "Bloom"}, &v)
		clicked = f.Buttons(kit.Button{Label: "Go"}) == 0 || clicked
	})
	d.Tab()
	d.Key(key.NameSpace, 0)
	d.Tab()
	for _, name := range []key.Name{key.NameReturn, key.NameDownArrow, key.NameDownArrow, key.NameReturn} {
		d.Key(name, 0)
	}
	d.Tab()
	if r, _ := d.Lookup("Bloom"); r.Min.Y < 0 || r.Max.Y > 300 {
		t.Errorf("the focused slider is hidden, at %v", r)
	}
	d.Key(key.NameRightArrow, 0)
	d.Tab()
	d.Type("0.5")
	d.Tab()
	d.Key(key.NameReturn, 0)
	if !on || chosen != 2 || v != 0.5 || !clicked {
		t.Errorf("switch %v, choice %d, slider %v, button %v", on, chosen, v, clicked)
	}
}

func TestMenuClosesWithoutClickingThrough(t *testing.T) {
	chosen := 0
	on := false
	d := form(t, func(f *kit.Form) {
		f.Choice("Sky", "", []string{"Noon", "Night"}, &chosen)
		f.Space(150)
		f.Toggle("Shadows", "", &on)
	})
	d.Click("Sky")
	d.Click("Shadows")
	if _, open := d.Lookup("Night"); open || on {
		t.Errorf("after a click outside: open %v, switch %v", open, on)
	}
	d.Click("Sky")
	d.Click("Night")
	if chosen != 1 {
		t.Errorf("chose %d", chosen)
	}
}

func TestMenuBarSkipsWhatCannotBePicked(t *testing.T) {
	got := [2]int{-1, -1}
	d := kittest.New(t, 400, 300, func(b kit.Box) {
		bar := b.Top(kit.Row)
		bar.MenuBar([]string{"File", "Edit"}, func(menu int) []kit.MenuItem {
			pick := func(item int) func() { return func() { got = [2]int{menu, item} } }
			return []kit.MenuItem{{Label: "Undo", Disabled: true, Run: pick(0)}, {}, {Label: "Copy", Run: pick(2)}}
		})
	})
	for _, name := range []key.Name{key.NameF10, key.NameRightArrow, key.NameDownArrow, key.NameReturn} {
		d.Key(name, 0)
	}
	if got != [2]int{1, 2} {
		t.Errorf("picked %v", got)
	}
}

func TestContextMenuOpensByKeyboard(t *testing.T) {
	picked := -1
	d := kittest.New(t, 400, 300, func(b kit.Box) {
		bar, row := b.Top(kit.Row), b.Top(kit.Row)
		bar.MenuBar([]string{"File"}, func(int) []kit.MenuItem { return []kit.MenuItem{{Label: "Quit"}} })
		row.ContextMenu(row.Item("Rust", "", false), func() []kit.MenuItem {
			return []kit.MenuItem{{Label: "Apply", Run: func() { picked = 0 }}}
		})
	})
	d.Tab()
	d.Tab()
	d.Key(key.NameF10, key.ModShift)
	d.Key(key.NameDownArrow, 0)
	d.Key(key.NameReturn, 0)
	if picked != 0 {
		t.Errorf("picked %d", picked)
	}
}

func TestPickerKeepsAnyColourUntilItIsTouched(t *testing.T) {
	var c materials.RGB
	d := kittest.New(t, 300, 200, func(b kit.Box) { b.Picker("Albedo", &c) })
	random := rand.New(rand.NewPCG(1, 2))
	for range 30 {
		want := materials.RGB{random.Float32(), random.Float32(), random.Float32()}
		c = want
		d.Send()
		if c != want {
			t.Fatalf("%v became %v", want, c)
		}
	}
	d.Enter("Albedo hex", "#0000FF")
	d.Drag(d.Point("Albedo shade", 0.5, 0.5), d.Point("Albedo shade", -1, 2))
	if c.Hex() != "#000000" {
		t.Errorf("the bottom left is %s", c.Hex())
	}
	d.Drag(d.Point("Albedo shade", 0.4, 0.4), d.Point("Albedo shade", 2, -1))
	if c.Hex() != "#0000ff" {
		t.Errorf("passing through black turned blue into %s", c.Hex())
	}
	d.Enter("Albedo R", "118")
	if c.Hex() != "#7600ff" {
		t.Errorf("typing a red gave %s", c.Hex())
	}
}

func TestSplitterDragsWithinItsLimits(t *testing.T) {
	size := unit.Dp(100)
	d := kittest.New(t, 400, 300, func(b kit.Box) { b.Split("divider", kit.RightEdge, &size, 50, 200) })
	d.Drag(d.Point("divider", 0.5, 0.5), f32.Pt(248, 10))
	if size != 150 {
		t.Errorf("dragged to %v", size)
	}
	d.Drag(d.Point("divider", 0.5, 0.5), f32.Pt(0, 10))
	if size != 200 {
		t.Errorf("dragged past the limit to %v", size)
	}
}

func TestWheelScrollsNoFurtherThanTheContent(t *testing.T) {
	d := form(t, func(f *kit.Form) { f.Space(500); f.Buttons(kit.Button{Label: "Last"}) })
	d.Send(pointer.Event{Kind: pointer.Scroll, Source: pointer.Mouse, Position: f32.Pt(50, 50), Scroll: f32.Pt(0, 5000)})
	if r, _ := d.Lookup("Last"); r.Max.Y > 300 || r.Max.Y < 280 {
		t.Errorf("the last row is at %v", r)
	}
}

func TestWrappingLosesNoLetterAndFits(t *testing.T) {
	d := form(t, func(*kit.Form) {})
	text := "Cannot read /a/very/long/päth/with/no/spaces/in/it/at/all/whatsoever/model.glb: it is cut short.\nTry again."
	for width := unit.Dp(20); width < 300; width += 7 {
		lines := d.UI.Wrap(kit.Body, text, width)
		if strings.Join(strings.Fields(strings.Join(lines, "")), "") != strings.Join(strings.Fields(text), "") {
			t.Fatalf("at %v: %q", width, lines)
		}
		for _, line := range lines {
			if d.UI.Measure(kit.Body, line) > width {
				t.Fatalf("%q is wider than %v", line, width)
			}
		}
	}
}

func TestLettersThatTheFontLacksComeFromTheSystem(t *testing.T) {
	kittest.New(t, 100, 100, func(b kit.Box) {
		// As empty boxes, the two would be the same width.
		if narrow, wide := b.Measure(kit.Body, "ווווו"), b.Measure(kit.Body, "ששששש"); narrow >= wide {
			t.Fatalf("the narrow letters take %v, and the wide ones %v", narrow, wide)
		}
		b.Text(kit.Body, "שלום שלום שלום שלום שלום")
	})
}

func TestMemosOfTwoTypesMayShareAName(t *testing.T) {
	withNumber := true
	var text *string
	d := kittest.New(t, 100, 100, func(b kit.Box) {
		if withNumber {
			*kit.Memo[int](b, "name")++
		}
		text = kit.Memo[string](b, "name")
	})
	d.Send()
	*text = "kept"
	withNumber = false
	d.Send()
	if *text != "kept" {
		t.Errorf("the text became %q", *text)
	}
}
