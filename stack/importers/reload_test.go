package importers

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"patina/assets"
	"patina/materials"
	"patina/materials/layers"
	"patina/stack"
	"patina/stack/project"
)

func edited(doc *stack.Document, edit stack.Edit) *stack.Document {
	doc = doc.Clone()
	edit(doc)
	return doc
}

func polish(d *stack.Document) {
	d.Materials[0].Layers = append(d.Materials[0].Layers, layers.New("Polish", layers.Channels{materials.Smoothness: layers.Flat(0.9)}))
}

func reloaded(t *testing.T, doc *stack.Document, changed ...string) *stack.Document {
	t.Helper()
	next, _, err := Reload(t.Context(), doc, changed)
	if err != nil || next == nil {
		t.Fatalf("no change: %v", err)
	}
	must(0, next.Validate())
	return next
}

func TestASavedImageReloadsAndKeepsTheEdits(t *testing.T) {
	dir := t.TempDir()
	path := save(t, dir, "a_color.png", solid(black))
	doc := edited(open(t, dir), polish)
	results := make(chan Reloaded, 8)
	must(Watch(t.Context(), func(r Reloaded) { results <- r })).Follow(doc)

	// The watcher starts in its own time, so save until it answers: first
	// nothing, then half a file, then the whole.
	whole := solid(white)
	for deadline := time.Now().Add(time.Minute); len(results) == 0 && time.Now().Before(deadline); time.Sleep(4 * settleDelay) {
		must(0, os.Remove(path))
		save(t, dir, "a_color.png", whole[:len(whole)/2])
		time.Sleep(2 * settleDelay)
		save(t, dir, "a_color.png", whole)
	}
	if len(results) == 0 {
		t.Fatal("nothing reloaded")
	}
	result := <-results
	c := texels(t, must(result.To, result.Err))
	near(t, "the colour", seen(c, 0.5), 1)
	near(t, "the edit", shown(c, 0, materials.Smoothness, 0.5), 0.9)
}

func TestAnExportOverTheSourcesIsNotReloaded(t *testing.T) {
	dir := t.TempDir()
	albedo := save(t, dir, "albedo.png", nil)
	w := &Watcher{sources: []string{albedo}, changed: map[string]bool{albedo: true}}
	if got := w.saved(); len(got) != 1 {
		t.Errorf("an artist's save gives %q", got)
	}
	w.changed[save(t, dir, "material.json", nil)] = true
	if len(w.saved()) != 0 {
		t.Errorf("an export gives %q", w.saved())
	}
}

func TestCarriedPicturesFollowTheirFiles(t *testing.T) {
	dir, folder := t.TempDir(), t.TempDir()
	save(t, dir, "a.mtl", []byte("newmtl m\nmap_Ke glow.png\n"))
	glow := save(t, dir, "glow.png", solid(black))
	occlusion := save(t, folder, "b_ao.png", solid(white))
	const tiledTwice = "mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt 2 0\nvt 2 2\nvt 0 2\nf 1/1 2/2 3/3 4/4\n"
	doc := open(t, save(t, dir, "a.obj", []byte(tiledTwice)))
	doc, _, err := ApplyFolder(t.Context(), doc, folder)
	save(t, dir, "glow.png", halves(white, black))
	save(t, folder, "b_ao.png", halves(white, black))
	c := texels(t, reloaded(t, must(doc, err), glow, occlusion))
	for x, want := range map[float32]float32{0.125: 1, 0.375: 0, 0.625: 1} {
		near(t, "emission", shown(c, 0, materials.Emission, x), want)
		near(t, "occlusion", shown(c, 0, materials.Occlusion, x), want)
	}
}

func TestASavedModelReloadsAndKeepsTheEdits(t *testing.T) {
	const wood = `{"name": "Wood", "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}`
	dir := t.TempDir()
	path := save(t, dir, "a.glb", glb([]assets.Part{card("Seat", 0, sameUVs)}, "["+wood+"]", solid(black)))
	doc := edited(edited(open(t, path), polish), func(d *stack.Document) {
		d.Objects[0].Layers[0].Channels[materials.Faction] = layers.Source{Parts: []int{0}}
		d.Objects[0].Maps = map[layers.Map]*layers.Picture{layers.OcclusionMap: {Stamp: "baked unasked"}}
	})
	if edit, _, err := Reload(t.Context(), doc, []string{path}); edit != nil || err != nil {
		t.Errorf("an unchanged model gives an edit, or %v", err)
	}
	legAndSeat := []assets.Part{card("Leg", 1, sameUVs), card("Seat", 0, sameUVs)}
	save(t, dir, "a.glb", glb(legAndSeat, `[{"name": "Iron"}, `+wood+"]", solid(white)))
	doc = reloaded(t, doc, path)
	must(0, doc.Validate())
	seat := doc.Objects[doc.Parts[1].Object]
	if doc.MaterialOn(0).Name != "Iron" || len(seat.Maps) > 0 || !slices.Equal(seat.Layers[0].Channels[materials.Faction].Parts, []int{1}) {
		t.Errorf("the parts are %v, and the seat's object is %+v", doc.Parts, seat)
	}
	c := texels(t, doc)
	near(t, "the embedded picture", shown(c, 1, materials.Albedo, 0.5), 1)
	near(t, "the edit", shown(c, 1, materials.Smoothness, 0.5), 0.9)
}

func TestAProjectOutlivesItsSourcesAndRelinks(t *testing.T) {
	root := t.TempDir()
	color := save(t, root, "old/a_color.png", solid(white))
	save(t, root, "old/a_metal.png", solid(white))
	saved := filepath.Join(root, "a.patina")
	must(0, project.Save(saved, open(t, filepath.Dir(color))))
	must(0, os.Rename(filepath.Dir(color), filepath.Join(root, "new")))
	save(t, root, "new/a_metal.png", solid(black))

	doc := open(t, saved)
	near(t, "the kept metal", shown(texels(t, doc), 0, materials.MSpec, 0.5), 1)
	if len(Missing(doc)) != 2 {
		t.Fatalf("missing: %q", Missing(doc))
	}
	doc, _, err := Relink(t.Context(), doc, color, filepath.Join(root, "new"))
	must(0, err)
	near(t, "the relinked metal", shown(texels(t, doc), 0, materials.MSpec, 0.5), 0)
	if len(Missing(doc)) != 0 {
		t.Errorf("still missing: %q", Missing(doc))
	}
}

// Windows and macOS open a file under any letter case, but report changes under its own.
func TestAChangeReportedInAnotherLetterCaseCounts(t *testing.T) {
	source := save(t, t.TempDir(), "WALL.PNG", nil)
	w := &Watcher{sources: []string{source}, changed: map[string]bool{}}
	if w.notice(filepath.Join(filepath.Dir(source), "floor.png")) {
		t.Error("a file that is no source counts")
	}
	if !w.notice(filepath.Join(filepath.Dir(source), "wall.png")) || !slices.Equal(w.saved(), []string{source}) {
		t.Errorf("the saved files are %q", w.saved())
	}
}

func TestNoFileLeadsToAnotherNetworkShare(t *testing.T) {
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	root := t.TempDir()
	color := save(t, root, "a_color.png", solid(white))
	// Outside Windows, two slashes only start a path that exists.
	far := "/" + filepath.ToSlash(save(t, t.TempDir(), "a_color.png", solid(black)))
	if found := new(assets.Finder).Locate(root, far); found != color {
		t.Errorf("a model's texture was taken from %s", found)
	}
	doc := open(t, root)
	saved := filepath.Join(root, "a.patina")
	doc.Origin, doc.Pictures()[0].Path = far, far
	must(0, project.Save(saved, doc))
	doc = open(t, saved)
	if doc.Origin != color || !slices.Equal(SourceFiles(doc), []string{color}) {
		t.Errorf("a project from %s follows %q", doc.Origin, SourceFiles(doc))
	}
}
