package stack

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"patina/assets/shapes"
	"patina/materials"
	"patina/materials/layers"
	"patina/materials/library"
)

// namesByUID fails if two things in the document share a UID, or one has none.
func namesByUID(t *rapid.T, d *Document) map[layers.UID]string {
	names := map[layers.UID]string{}
	add := func(uid layers.UID, name string) {
		if _, taken := names[uid]; taken || uid == 0 {
			t.Fatalf("%q has the UID %d, as does %q", name, uid, names[uid])
		}
		names[uid] = name
	}
	for _, id := range d.Sheets() {
		sheet := d.Sheet(id)
		add(sheet.UID, sheet.Name)
		layers.Find(sheet.Layers, func(l *layers.Layer) bool {
			add(l.UID, l.Name)
			for _, mask := range l.Masks {
				add(mask.UID, mask.Name)
			}
			return false
		})
	}
	return names
}

func TestAUIDStandsForOneThingThroughEveryEdit(t *testing.T) {
	brick := library.Builtin("Red brick")
	edits := []Edit{
		func(d *Document) { d.CopySheet(MaterialID(0)) },
		func(d *Document) { d.Bind(0, d.AddSheet(materials.MaterialUV)) },
		func(d *Document) { d.RemoveUnused(materials.MaterialUV) },
		func(d *Document) { d.AssignEverywhere(brick) },
		func(d *Document) { d.AddLibraryLayer(brick, 0, layers.NewMask("Half", layers.Flat(0.5))) },
		func(d *Document) { slices.Reverse(d.Materials[0].Layers) },
	}
	rapid.Check(t, func(t *rapid.T) {
		h := NewHistory(New("Cube", shapes.Cube()))
		known := namesByUID(t, h.Document())
		for _, edit := range rapid.SliceOfN(rapid.SampledFrom(edits), 1, 10).Draw(t, "edits") {
			h.Continue(nil, "Edit", edit)
			for uid, name := range namesByUID(t, h.Document()) {
				if was, ok := known[uid]; ok && was != name {
					t.Fatalf("the UID of %q passed to %q", was, name)
				}
				known[uid] = name
			}
		}
	})
	if layers.Find([]layers.Layer{brick.Surface}, func(l *layers.Layer) bool { return l.UID != 0 }) != nil {
		t.Error("the shared library material was given a UID")
	}
}

func TestASkinStaysOneWhenRenamedOrGivenAMaterial(t *testing.T) {
	d := New("Player", shapes.Cube())
	d.Materials = []Material{NewMaterial("Skin 0"), NewMaterial("Skin 1")}
	d.Objects = append(d.Objects, NewObject("Skin 1"))
	d.MarkSkins()
	d.Materials[1].Name = "Red team"
	d.CopySheet(MaterialID(1))
	d.AssignSkin(1)
	d.AssignEverywhere(library.Builtin("Gold"))
	if !slices.Equal(d.Skins(), []int{0, 1}) || d.Parts[0] != (Binding{1, 1}) {
		t.Errorf("the skins are %v, and the model uses %+v", d.Skins(), d.Parts[0])
	}
}
