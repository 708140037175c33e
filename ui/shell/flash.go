package shell

import (
	"time"

	"gioui.org/op"

	"patina/viewport"
)

// flashTime is how long a newly selected part is tinted. It does not fade,
// since a changing scene is drawn coarsely.
const flashTime = 600 * time.Millisecond

type flash struct {
	part  int
	until time.Time
}

// highlighted shows where a part is once it is selected. It is no part of the state, so no saved picture has it.
func (v *View) highlighted(scene viewport.Scene) viewport.Scene {
	gtx := v.shell.UI.Gtx
	if part := v.shell.Selection.Part; part != v.flash.part {
		v.flash = flash{part, gtx.Now.Add(flashTime)}
	}
	if gtx.Now.Before(v.flash.until) {
		scene.Highlight = viewport.Highlight{Part: v.flash.part, Amount: 1}
		gtx.Execute(op.InvalidateCmd{At: v.flash.until})
	}
	return scene
}
