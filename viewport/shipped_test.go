package viewport

import (
	"image"
	"math/rand/v2"
	"testing"

	primitives "patina/assets/shapes"
	"patina/materials"
	"patina/materials/layers"
	"patina/presets"
	"patina/stack"
	"patina/stack/composite"
	"patina/stack/export"
	"patina/stack/shipped"
	"patina/textures"
)

// confettiScene is a square in colours that DXT cannot hold, so that compression shows everywhere.
func confettiScene(t *testing.T) Scene {
	img := textures.New[uint8](256, 256)
	_, _ = rand.NewChaCha8([32]byte{}).Read(img.Pix)
	doc := stack.New("Confetti", primitives.Plane())
	for _, id := range doc.Sheets() {
		doc.Sheet(id).Resize(256)
	}
	doc.Materials[0].Fill(materials.Albedo, layers.Source{Picture: &layers.Picture{Name: "confetti", Image: img}})
	doc.Stage.Bloom = 0
	c, err := composite.Of(t.Context(), doc)
	if err != nil {
		t.Fatal(err)
	}
	scene := NewScene(c, image.Pt(200, 100), presets.Condition{Glow: 1})
	scene.Layout, scene.Sheet.Zoom = Split, 2
	scene.Camera = scene.Framed().Zoom(4)
	return scene
}

func asShipped(t *testing.T, follower *shipped.Follower, scene Scene) Scene {
	r, err := follower.Follow(t.Context(), scene.Composite, export.Options{})
	if err != nil {
		t.Fatal(err)
	}
	scene.Surface = Shipped{Result: r}
	return scene
}

func shippedRenderer(t testing.TB) (*Renderer, func(Scene) *image.RGBA) {
	r, err := Open()
	if err != nil {
		t.Skip(err)
	}
	t.Cleanup(r.Close)
	return r, func(scene Scene) *image.RGBA {
		picture, err := r.Render(t.Context(), scene, 1, nil)
		if err != nil {
			t.Fatal(err)
		}
		return picture
	}
}

func meanGapInColumns(a, b *image.RGBA, from, to int) (mean float64) {
	for y := range a.Rect.Dy() {
		for i := a.PixOffset(from, y); i < a.PixOffset(to, y); i++ {
			mean += float64(max(a.Pix[i], b.Pix[i])-min(a.Pix[i], b.Pix[i])) / float64(3*(to-from)*a.Rect.Dy())
		}
	}
	return mean
}

func TestAWipeShowsTheSourceLeftOfTheBlocks(t *testing.T) {
	_, draw := shippedRenderer(t)
	scene := confettiScene(t)
	compressed := asShipped(t, new(shipped.Follower), scene)
	source, blocks := draw(scene), draw(compressed)
	compressed.Surface = Shipped{Result: compressed.Shipped().Result, Wipe: 0.4}
	wiped := draw(compressed)
	for _, pane := range []int{0, 100} {
		if gap := meanGapInColumns(source, blocks, pane, pane+100); gap < 2 {
			t.Errorf("at %d the blocks differ from their source by only %.2f", pane, gap)
		}
		left := meanGapInColumns(wiped, source, pane, pane+40)
		right := meanGapInColumns(wiped, blocks, pane+40, pane+100)
		if left+right > 0 {
			t.Errorf("at %d the wipe is %.2f from the source and %.2f from the blocks", pane, left, right)
		}
	}
}

func TestShippedMipsAreTheCompressedOnes(t *testing.T) {
	_, draw := shippedRenderer(t)
	scene := asShipped(t, new(shipped.Follower), confettiScene(t))
	decoded := scene
	decoded.Surface = Shipped{Result: &shipped.Result{Decoded: scene.Shipped().Decoded}}
	if gap := meanGapInColumns(draw(scene), draw(decoded), 100, 200); gap > 1 {
		t.Errorf("the top level's blocks are %.2f from their decoded texels", gap)
	}
	scene.Sheet.Mip, decoded.Sheet.Mip = 1, 1
	if gap := meanGapInColumns(draw(scene), draw(decoded), 100, 200); gap < 2 {
		t.Errorf("the second level is only %.2f from a mip of the first", gap)
	}
}

func TestShippedEditsUploadTheirOwnTilesAndLeaveNothing(t *testing.T) {
	r, draw := shippedRenderer(t)
	scene := confettiScene(t)
	follower := new(shipped.Follower)
	scene.Items[0].Condition.Wear = 0.5 // so that the source and its blocks are drawn by the same programs, which are kept
	draw(scene)
	objects := r.Stats().Objects
	draw(asShipped(t, follower, scene))
	before := r.Stats().UploadedTexels

	edited := *scene.Composite
	edited.Materials = []stack.Textures{edited.Materials[0]}
	albedo := edited.Materials[0][materials.AlbedoMap].Fork()
	albedo.Tiles[5], edited.Materials[0][materials.AlbedoMap], scene.Composite = albedo.Tiles[0], albedo, &edited
	followed := draw(asShipped(t, follower, scene))
	if sent := r.Stats().UploadedTexels - before; sent == 0 || sent > 4*textures.TileSide*textures.TileSide {
		t.Errorf("one tile's edit sent %d texels", sent)
	}
	draw(scene)
	if r.Stats().Objects != objects {
		t.Errorf("%d OpenGL objects became %d", objects, r.Stats().Objects)
	}
	if gap := meanGapInColumns(followed, draw(asShipped(t, new(shipped.Follower), scene)), 0, 200); gap > 0 {
		t.Errorf("the patched blocks are %.2f from fresh ones", gap)
	}
}
