package views

import (
	"patina/ui/kit"
	"patina/ui/shell"
	"patina/viewport"
)

// MaskView shows in white where the selected layer's masks let it through.
var MaskView = viewport.View{Mode: viewport.LayerMask}

// ToggleMask goes to MaskView, or from it back to the shaded view.
func ToggleMask(s *shell.Shell) {
	if s.View.State.View == MaskView {
		s.View.State.Show(viewport.View{})
	} else {
		s.View.State.Show(MaskView)
	}
}

func (v *views) drawMaskCaption(c shell.Canvas) {
	layer := v.Selection.Layer(v.Document(), v.Selection.Set)
	if v.View.State.View != MaskView || layer == nil {
		return
	}
	words := "White is where " + layer.Name + " shows. M returns to the shaded view."
	foot := c.Inset(2*kit.Gap, 2*kit.Gap)
	foot = foot.Bottom(kit.Bar)
	width := min(c.Measure(kit.Body, words)+2*kit.Margin, foot.Width())
	card(foot.Centered(width, kit.Bar), "Mask caption").Text(kit.Body.Middle(), words)
}
