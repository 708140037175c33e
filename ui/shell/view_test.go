package shell_test

import (
	"image"
	"testing"
	"time"

	"patina/ui/shell/shelltest"
	"patina/viewport"
)

// lastScene is a renderer that draws nothing, and takes only another camera as new.
type lastScene struct{ viewport.Scene }

func (l *lastScene) Submit(scene viewport.Scene) (taken bool) {
	l.Scene, taken = scene, scene.Camera != l.Camera
	return taken
}

func TestASelectedPartLightsUpBriefly(t *testing.T) {
	w := shelltest.Open(t, "sample")
	drawn := new(lastScene)
	w.Shell.View.Renderer = drawn
	w.Send()
	if drawn.Highlight.Amount != 0 {
		t.Error("opening lit a part up")
	}
	w.Shell.SelectPart(3)
	w.Send()
	if drawn.Highlight != (viewport.Highlight{Part: 3, Amount: 1}) || w.Shell.View.Shown.Highlight.Amount != 0 {
		t.Errorf("the viewport has %+v, and a saved picture would have %+v", drawn.Highlight, w.Shell.View.Shown.Highlight)
	}
	w.Wait(time.Second)
	if drawn.Highlight.Amount != 0 {
		t.Error("the part is still lit after a second")
	}
}

func TestAnOldPictureIsMarkedUntilTheNewOneComes(t *testing.T) {
	w := shelltest.Open(t, shelltest.PlainCube(t))
	drawn := new(lastScene)
	view := &w.Shell.View
	view.Renderer = drawn
	markedAfter := func(wait time.Duration) bool {
		w.Send()
		w.Wait(wait)
		_, marked := w.Lookup("Drawing…")
		return marked
	}
	answer := func() {
		w.Send()
		view.Deliver(viewport.Frame{Image: image.NewRGBA(image.Rect(0, 0, 8, 8)), Scene: drawn.Scene, Samples: 1})
	}
	answer()
	if markedAfter(time.Second) {
		t.Error("a current picture is marked")
	}
	view.State.Camera.Yaw++
	if markedAfter(0) || !markedAfter(time.Second) {
		t.Error("want an old picture marked after a second, and not at once")
	}
	answer()
	if markedAfter(0) {
		t.Error("the mark outlasts the wait")
	}
}
