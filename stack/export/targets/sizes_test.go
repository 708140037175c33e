package targets

import (
	"path"
	"slices"
	"strings"
	"testing"

	"patina/assets/shapes"
	"patina/materials"
	"patina/presets"
	"patina/stack"
	"patina/stack/export"
	"patina/textures/imagefile"
)

func TestATextureOfOneValueIsWrittenAtTheSmallestSize(t *testing.T) {
	doc := stack.New("Cube", shapes.Cube()).WithFlatDecay()
	doc.Conditions = presets.Conditions{}
	for _, id := range doc.Sheets() {
		doc.Sheet(id).Resize(side)
	}
	for _, target := range BuiltIn() {
		if target.Name == "quake" {
			continue // a skin's size is part of the model
		}
		dir, _ := exported(t, doc, export.Options{Target: target.Name})
		for name, data := range contents(t, dir) {
			if shared := strings.Contains(name, "detail") || strings.Contains(name, "sky"); shared || !imagefile.IsImage(name) {
				continue
			}
			if info, err := imagefile.Describe(name, []byte(data)); err != nil || max(info.Width, info.Height) > 4 {
				t.Errorf("%s: %s is %+v, %v", target.Name, name, info, err)
			}
		}
	}
	dir, _ := exported(t, doc, export.Options{})
	if got := reopened(t, dir).Materials[0].Width; got != stack.DefaultSide {
		t.Errorf("it opens again %d texels wide, which leaves no room to paint", got)
	}
}

func TestCompressedSidesAreMultiplesOfFour(t *testing.T) {
	doc := textured(onSquare(nil), materials.ReliefMap)
	for _, id := range doc.Sheets() {
		doc.Sheet(id).Width, doc.Sheet(id).Height = 37, 10
	}
	dir, report := exported(t, doc, export.Options{})
	for _, name := range report.Files {
		if path.Ext(name) != ".dds" {
			continue
		}
		if top := levelsIn(t, dir, name)[0]; top.Width != 40 || top.Height != 12 {
			t.Errorf("%s is %d×%d", name, top.Width, top.Height)
		}
	}
	if forms := texelsIn(t, dir, "forms.png"); forms.Width != 37 || !noted(report, "37×10 became 40×12") {
		t.Errorf("forms is %d wide, and the notes are %q", forms.Width, report.Notes)
	}
}

func TestEveryConditionAtOnceIsEachUnderItsOwnName(t *testing.T) {
	dir, _ := exported(t, polishedGold(), export.Options{Target: "unreal", AllConditions: true})
	all := contents(t, dir)
	_, mod := exported(t, polishedGold(), export.Options{Target: "0ad", AllConditions: true})
	for state := range presets.StateCount {
		dir, _ := exported(t, polishedGold(), export.Options{Target: "unreal", Condition: state})
		for name, data := range contents(t, dir) {
			own := strings.Replace(name, "Gold_bar", "Gold_bar_"+state.String(), 1)
			// The one model names the maps of one condition.
			if name != export.FBXFile && all[own] != data {
				t.Errorf("%s differs from %v's %s", own, state, name)
			}
		}
		if actor := "art/actors/gold_bar/stock_" + state.String() + ".xml"; !slices.Contains(mod.Files, actor) {
			t.Errorf("the mod lacks %s", actor)
		}
	}
}
