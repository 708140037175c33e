package layering

import (
	"io"
	"path/filepath"
	"slices"
	"testing"

	"gioui.org/f32"
	"gioui.org/io/key"

	"patina/assets/shapes"
	"patina/materials"
	"patina/materials/layers"
	"patina/stack"
	"patina/stack/safefile"
	"patina/textures"
	"patina/textures/imagefile"
	"patina/ui/editor"
	"patina/ui/shell/shelltest"
	"patina/ui/views"
	"patina/viewport"
)

func open(t *testing.T) *shelltest.Window { return shelltest.Open(t, shelltest.PlainCube(t), Install) }

func run(t *testing.T, w *shelltest.Window, label string) {
	t.Helper()
	if !w.Command(label) {
		t.Fatalf("%q is not possible", label)
	}
	w.Settle()
}

func expectLayers(t *testing.T, w *shelltest.Window, want ...string) {
	t.Helper()
	var names []string
	for _, l := range w.Shell.Document().Materials[0].Layers {
		names = append(names, l.Name)
	}
	if !slices.Equal(names, want) {
		t.Fatalf("the layers are %q, want %q", names, want)
	}
}

func texel(w *shelltest.Window, t materials.Texture, u, v float32) [4]uint8 {
	w.Settle()
	texels := w.Shell.Composite().OfPart(0, t)
	return texels.At(int(u*float32(texels.Width)), int(v*float32(texels.Height)))
}

func TestLayersAreAddedRenamedMovedHiddenAndDeleted(t *testing.T) {
	w := open(t)
	grey := texel(w, materials.AlbedoMap, 0, 0)
	run(t, w, "New fill layer")
	red := texel(w, materials.AlbedoMap, 0, 0)
	if red[0] <= red[1] {
		t.Errorf("the fill layer gives %v", red)
	}
	w.Enter("Layer name", "Red paint")
	w.Key("J", key.ModCtrl)
	expectLayers(t, w, "Base", "Red paint", "Red paint copy")

	run(t, w, "Lower layer or mask")
	expectLayers(t, w, "Base", "Red paint copy", "Red paint")
	run(t, w, "Delete layer or mask")
	expectLayers(t, w, "Base", "Red paint")
	run(t, w, "Solo layer")
	if texel(w, materials.AlbedoMap, 0, 0) != grey {
		t.Error("the soloed base does not show alone")
	}
	run(t, w, "Solo layer")

	// The base is the lowest row, so it is the last drawn.
	base := w.Point("layer row", 0.6, 0.5)
	w.Drag(base, base.Sub(f32.Pt(0, 20)), base.Sub(f32.Pt(0, 50)))
	expectLayers(t, w, "Red paint", "Base")
	run(t, w, "Hide layer or mask")
	if texel(w, materials.AlbedoMap, 0, 0) != red {
		t.Error("the hidden layer still shows")
	}
}

func TestEveryKindOfLayerAndMaskChangesItsTexture(t *testing.T) {
	w := open(t)
	w.Shell.Selection.Set = materials.ObjectUV
	run(t, w, "New fill layer")
	for _, mask := range []string{"Fractal", "Cells", "Scratches", "Streaks", "Speckle", "Edges", "Facing up", "Height"} {
		_, before := w.Shell.History.Steps()
		run(t, w, "Add mask: "+mask)
		zones := w.Shell.Composite().OfPart(0, materials.ZonesMap).Join()
		levels := map[uint8]bool{}
		for i := 1; i < len(zones.Pix); i += 4 {
			levels[zones.Pix[i]] = true
		}
		if len(levels) < 2 {
			t.Errorf("under %s, Ageing is %v everywhere", mask, levels)
		}
		w.Shell.Go(before)
	}
	run(t, w, "Adjust: Invert")
	if texel(w, materials.ZonesMap, 0, 0)[1] != 0 {
		t.Error("inverting full Ageing left some")
	}
}

func TestColourCodesTakeLibraryMaterials(t *testing.T) {
	ids := textures.Solid(32, 32, [4]uint8{255, 0, 0, 255})
	copy(ids.Pix, textures.Solid(32, 12, [4]uint8{0, 0, 255, 255}).Pix)
	w := open(t)
	w.Picked = writePicture(t, ids)
	run(t, w, "Materials by colour ID…")
	w.Click("Leave as it is") // the last row, which is the rarer blue
	w.Type("gold")
	w.Await("Gold")
	w.Click("Gold")
	w.Click("Add layers")
	if blue, red := texel(w, materials.OpticsMap, 0.5, 0.2)[0], texel(w, materials.OpticsMap, 0.5, 0.7)[0]; blue < 200 || red != 0 {
		t.Errorf("MSpec is %d under blue and %d under red", blue, red)
	}
}

func TestAMeshMaskOnATilingMaterialOffersToMakeItUnique(t *testing.T) {
	w := open(t)
	tiled := w.Shell.Document().Clone()
	tiled.Materials[0].Tiling = materials.Repeated(3)
	w.Shell.Commit("Tiling", tiled)
	run(t, w, "New fill layer")
	run(t, w, "Add mask: Facing up")
	if masks := w.Shell.Document().Materials[0].Layers[1].Masks; len(masks) != 0 {
		t.Fatalf("the mask was added with no question: %v", masks)
	}
	w.Click("Make unique")
	w.Settle()
	if m := w.Shell.Document().Materials[0]; m.Maps[layers.WorldNormalMap] == nil || m.Tiling != (materials.Transform{}) {
		t.Errorf("the material has the tiling %v and the maps %v", m.Tiling, m.Maps)
	}
}

func TestAPatternIsChosenByItsPictureAndEchoedInSmoothness(t *testing.T) {
	w := open(t)
	run(t, w, "New pattern layer")
	w.Click("Fractal…")
	w.Click("Checker")
	run(t, w, "Add grain into Smoothness")
	expectLayers(t, w, "Base", "Checker", "Grain in Smoothness")
	const first, second = 1.0 / 16, 3.0 / 16
	colour := int(texel(w, materials.AlbedoMap, first, first)[0]) - int(texel(w, materials.AlbedoMap, second, first)[0])
	smoothness := int(texel(w, materials.OpticsMap, first, first)[3]) - int(texel(w, materials.OpticsMap, second, first)[3])
	if colour*smoothness <= 0 {
		t.Errorf("from one square to the next the colour changes by %d and Smoothness by %d", colour, smoothness)
	}
}

func TestTheMaskViewShowsTheSelectedLayersMasks(t *testing.T) {
	w := shelltest.Open(t, shelltest.PlainCube(t), Install, views.Install)
	run(t, w, "New fill layer")
	for start, want := range map[string]uint8{"hidden": 0, "shown": 255} {
		run(t, w, "Add mask: Paint, starting "+start)
		w.Key("M", key.ModShift)
		w.Settle()
		shown := &w.Shell.View.Shown
		if got := shown.Overlay.Of(w.Shell.Selection.Sheet(materials.MaterialUV)).At(5, 5)[0]; got != want || shown.View != views.MaskView {
			t.Errorf("a mask that starts %s shows as %d", start, got)
		}
		w.Key("M", 0)
		if shown.View != (viewport.View{}) {
			t.Error("M did not bring the material back")
		}
		run(t, w, "Delete layer or mask")
	}
}

func TestPaintThatStartsHiddenHidesALayerWithOtherMasks(t *testing.T) {
	w := open(t)
	grey := texel(w, materials.AlbedoMap, 0, 0)
	run(t, w, "New fill layer")
	run(t, w, "Add mask: Cells")
	run(t, w, "Add mask: Paint, starting hidden")
	for u := float32(0); u < 1; u += 0.1 {
		if got := texel(w, materials.AlbedoMap, u, 0.3); got != grey {
			t.Fatalf("the layer shows as %v", got)
		}
	}
}

func TestAMaskThatIsStillLoadingFindsItsLayer(t *testing.T) {
	w := open(t)
	w.Picked = writePicture(t, textures.Solid(4, 4, [4]uint8{9, 9, 9, 255}))
	run(t, w, "New fill layer")
	w.Command("Add mask: Image…")
	// No frame is drawn meanwhile, so the image cannot have arrived.
	w.Command("Lower layer or mask")
	w.Shell.SelectLayer(materials.MaterialUV, 1, editor.NoMask)
	w.Settle()
	expectLayers(t, w, "Fill", "Base")
	if list := w.Shell.Document().Materials[0].Layers; len(list[0].Masks) != 1 || len(list[1].Masks) != 0 {
		t.Errorf("Fill has %d masks and Base %d", len(list[0].Masks), len(list[1].Masks))
	}
}

func TestOnlyAChangedLayersThumbnailIsDrawnAgain(t *testing.T) {
	doc := stack.New("Cube", shapes.Cube())
	doc.Materials[0].Layers = append(doc.Materials[0].Layers, layers.New("Fill", layers.Channels{materials.Albedo: layers.Flat(1)}))
	doc.Identify()
	var cache thumbnailCache
	before, _ := makeThumbnails(t.Context(), &cache, thumbnailKey{doc: doc}, nil)
	doc = doc.Clone()
	list := doc.Materials[0].Layers
	list[1].Set(materials.Albedo, layers.Flat(0))
	slices.Reverse(list)
	after, _ := makeThumbnails(t.Context(), &cache, thumbnailKey{doc: doc}, nil)
	for _, layer := range list {
		if redrawn := after[layer.UID].picture != before[layer.UID].picture; redrawn != (layer.Name == "Fill") {
			t.Errorf("%s was drawn again: %v", layer.Name, redrawn)
		}
	}
}

func writePicture(t *testing.T, img textures.Image) (path string) {
	path = filepath.Join(t.TempDir(), "picture.png")
	if err := safefile.Write(path, func(f io.Writer) error { return imagefile.EncodePNG(f, img) }); err != nil {
		t.Fatal(err)
	}
	return path
}
