package ui

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"gioui.org/f32"
	"gioui.org/io/key"

	"patina/materials"
	"patina/presets"
	"patina/textures"
	"patina/textures/imagefile"
	"patina/ui/shell/shelltest"
)

// walk is a piece of an artist's day, done with the mouse and keys alone.
type walk struct {
	*shelltest.Window
	t *testing.T
}

func beginWalk(t *testing.T, shortcut key.Modifiers, source string) walk {
	corpus := os.Getenv("PATINA_CORPUS")
	if corpus == "" {
		t.Skip("PATINA_CORPUS is not set")
	}
	t.Setenv("PATINA_LIBRARY", t.TempDir())
	w := walk{openCube(t), t}
	w.Picked = filepath.Join(corpus, "files", source)
	w.Key("O", shortcut)
	w.Settle()
	return w
}

func (w walk) click(controls ...string) {
	w.t.Helper()
	for _, control := range controls {
		w.Await(control)
		w.Click(control)
	}
}

func (w walk) command(words string) {
	w.Key("K", key.ModShortcut)
	w.Type(words)
	w.Key(key.NameReturn, 0)
}

func (w walk) onModel(x, y float32) f32.Point { return w.Point("viewport", x, y) }

func (w walk) export(target string) (dir string) {
	w.t.Helper()
	w.Picked = w.t.TempDir()
	w.Key("E", key.ModShortcut)
	w.click(target, "Export to…")
	w.Settle()
	return w.Picked
}

// exported reads the one file under a folder that matches a pattern.
func (w walk) exported(dir, pattern string) *textures.Bytes {
	w.t.Helper()
	paths, _ := filepath.Glob(filepath.Join(dir, pattern))
	if len(paths) != 1 {
		w.t.Fatalf("%s matches %q; messages: %v", pattern, paths, w.Shell.Messages.List)
	}
	img, err := imagefile.Read(paths[0])
	if err != nil {
		w.t.Fatal(err)
	}
	return textures.Convert[uint8](img)
}

// shareWhere is how much of a picture passes a test.
func shareWhere(img *textures.Bytes, test func(texel []uint8) bool) (share float64) {
	for texel := range slices.Chunk(img.Pix, 4) {
		if test(texel) {
			share += 4 / float64(len(img.Pix))
		}
	}
	return share
}

func TestWalkFromAnActorToAMod(t *testing.T) {
	w := beginWalk(t, key.ModShortcut, "meshes/0ad-aristeia/art/actors/structures/egyptian/house.xml")
	w.Key("L", key.ModShortcut)
	w.Type("plaster")
	w.click("Plaster")

	w.Key("B", 0)
	w.Settle()
	w.Drag(w.onModel(0.35, 0.55), w.onModel(0.5, 0.55), w.onModel(0.65, 0.55))
	w.Settle()
	w.click("Painted channel", "Faction")
	w.Drag(w.onModel(0.35, 0.42), w.onModel(0.5, 0.42), w.onModel(0.65, 0.42))
	w.Settle()
	w.Key("V", 0)

	w.command("waterline")
	w.click("Take the material below the plane from the library")
	w.Type("moss")
	w.click("Moss")
	for state := range presets.StateCount {
		w.Key(key.Name(rune('1'+state)), 0)
		if got, want := w.Shell.View.Shown.Items[0].Condition, *w.Shell.Document().Conditions.Of(state); got != want {
			t.Errorf("%s shows %+v, not %+v", state, got, want)
		}
	}

	mod := w.export("0 A.D. mod")
	for state := range presets.StateCount {
		if _, err := os.Stat(filepath.Join(mod, "art/actors/house", state.String()+".xml")); err != nil {
			t.Error(err)
		}
	}
	const skins = "art/textures/skins/house/*/"
	zones := w.exported(mod, skins+"zones.dds.cached.dds")
	for _, c := range []materials.Channel{materials.Ageing, materials.Faction} {
		if share := shareWhere(zones, func(texel []uint8) bool { return texel[c.Info().First] > 200 }); share < 0.002 || share > 0.2 {
			t.Errorf("one stroke of %s covers %.1f%% of the mod's zones", c, 100*share)
		}
	}
	above := w.exported(mod, "art/textures/skins/house/*plaster/albedo.dds.cached.dds")
	below := w.exported(mod, "art/textures/skins/house/*moss/albedo.dds.cached.dds")
	plaster := shareWhere(above, func(texel []uint8) bool { return texel[2] > 160 })
	moss := shareWhere(below, func(texel []uint8) bool { return int(texel[1]) > int(texel[2])+25 && texel[1] > texel[0] })
	if plaster < 0.3 || moss < 0.02 {
		t.Errorf("the mod's albedos are %.0f%% plaster and %.0f%% moss", 100*plaster, 100*moss)
	}
}

func TestWalkFromAFolderOfMapsToDDS(t *testing.T) {
	w := beginWalk(t, key.ModShortcut|key.ModShift, "pbrsets/Bricks102_1K-JPG")
	// The scan itself is sound, so it is first made too sooty.
	w.Enter("Albedo hex", "#262018")
	w.Key("V", key.ModShift)
	w.click("Lift the darks")
	w.Until("the finding to go", func() bool {
		_, listed := w.Lookup(materials.TooDark.Info().Cause)
		return w.Shell.Settled() && !listed
	})
	w.Key("M", 0)

	w.Key("S", 0)
	w.Until("the wipe", func() bool {
		shown := w.Shell.View.Shown
		return shown.Shipped().Wipe > 0 && !shown.Composite.Coarse
	})
	shown := w.Shell.View.Shown
	source := shown.Composite.OfPart(0, materials.AlbedoMap).Join()
	shipped := shown.Shipped().Decoded.OfPart(0, materials.AlbedoMap).Join()
	if slices.Equal(source.Pix, shipped.Pix) {
		t.Error("both sides of the wipe show the source")
	}

	dir := w.export("DDS stack")
	if !slices.Equal(w.exported(dir, "albedo.dds").Pix, shipped.Pix) {
		t.Error("the exported albedo is not the one that was shown as shipped")
	}
	forms := w.exported(dir, "forms.png")
	if shareWhere(forms, func(texel []uint8) bool { return texel[1] < 118 || texel[1] > 138 }) < 0.1 {
		t.Error("the bricks' normals did not reach forms")
	}
}
