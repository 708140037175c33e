package shipped

import (
	"testing"

	"gioui.org/f32"

	"patina/materials"
	"patina/materials/layers"
	"patina/stack"
	"patina/textures/dxt"
	"patina/ui/shell/shelltest"
	"patina/viewport"
)

func hasBlocks(scene *viewport.Scene) bool {
	return scene.Shipped().Result != nil && len(scene.Shipped().Blocks) > 0
}

func openShipped(t *testing.T) (*shelltest.Window, *viewport.Scene) {
	w := shelltest.Open(t, shelltest.PlainCube(t), Install)
	w.Key("S", 0)
	scene := &w.Shell.View.Shown
	w.Until("the blocks", func() bool { return hasBlocks(scene) })
	return w, scene
}

func TestTheViewFollowsEditsUntilItIsLeft(t *testing.T) {
	w, scene := openShipped(t)
	w.Shell.Edit("Fade", func(d *stack.Document) { d.Objects[0].Fill(materials.Alpha, layers.Flat(200.0/255)) })
	alpha := func(c *stack.Composite) uint8 { return c.Objects[0][materials.ZonesMap].At(0, 0)[3] }
	w.Until("the nearest four-bit alpha", func() bool { return alpha(scene.Shipped().Decoded) == 204 && alpha(scene.Composite) == 200 })

	w.Key("S", 0)
	w.Until("the source", func() bool { return scene.Surface == nil && alpha(scene.Composite) == 200 })
}

func TestDraggingMovesTheWipeAndNotTheCamera(t *testing.T) {
	w, scene := openShipped(t)
	camera := scene.Camera
	from := w.Point("Wipe edge", 0.5, 0.3)
	w.Drag(from, from.Sub(f32.Pt(float32(scene.Size.X)/4, 0)))
	w.Send()
	if got := scene.Shipped().Wipe; got < 0.24 || got > 0.26 || scene.Camera != camera {
		t.Errorf("the wipe is at %.2f, and the camera went from %v to %v", got, camera, scene.Camera)
	}
}

func TestClickingAChannelMapsItsError(t *testing.T) {
	w, scene := openShipped(t)
	w.Click("Occlusion error")
	want := viewport.View{Mode: viewport.CompressionError, Channel: materials.Occlusion}
	w.Until("the error map", func() bool { return scene.View == want && len(scene.Overlay) == 1 && scene.Shipped().Wipe == 0 })
	w.Click("Alone")
	w.Until("the shaded picture", func() bool { return scene.View == viewport.View{} })
}

func TestTheExportsOptionsApply(t *testing.T) {
	w, scene := openShipped(t)
	before := scene.Surface
	w.Shell.ExportOptions.Target, w.Shell.ExportOptions.Quality = "png", dxt.Best
	w.Until("new blocks", func() bool { return scene.Surface != before && hasBlocks(scene) })
}
