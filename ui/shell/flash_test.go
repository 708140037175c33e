package shell_test

import (
	"testing"
	"time"

	"patina/ui/shell/shelltest"
	"patina/viewport"
)

type lastScene struct{ viewport.Scene }

func (l *lastScene) Submit(scene viewport.Scene) bool {
	l.Scene = scene
	return true
}

func TestASelectedPartLightsUpBriefly(t *testing.T) {
	w, drawn := shelltest.Open(t, "sample"), new(lastScene)
	w.Shell.View.Renderer = drawn
	if w.Send(); drawn.Highlight.Amount != 0 {
		t.Error("opening lit a part up")
	}
	w.Shell.SelectPart(2)
	if w.Send(); drawn.Highlight != (viewport.Highlight{Part: 2, Amount: 1}) || w.Shell.View.Shown.Highlight.Amount != 0 {
		t.Errorf("the viewport has %+v, and a saved picture would have %+v", drawn.Highlight, w.Shell.View.Shown.Highlight)
	}
	if w.Wait(time.Second); drawn.Highlight.Amount != 0 {
		t.Error("the part is still lit after a second")
	}
}
