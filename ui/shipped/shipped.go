// Package shipped is the view of what an export would write: the compressed
// blocks on the model, a wipe against their source, and their error.
package shipped

import (
	"golang.org/x/exp/shiny/materialdesign/icons"

	"patina/ui/editor"
	"patina/ui/kit"
	"patina/ui/shell"
	"patina/viewport/display"
)

type preview struct {
	*shell.Shell
	// state is the viewport's.
	state *display.Shipped
}

// Install adds the view's panel, its controls and the key S.
func Install(s *shell.Shell) {
	p := &preview{Shell: s, state: &s.View.State.Shipped}
	isOn := func() bool { return p.state.On }
	action := editor.Action{
		Label: "As shipped", Menu: editor.ViewMenu, Keys: []string{"S"}, Icon: icons.ImageCompare,
		Run: p.toggle, Checked: isOn,
	}
	s.Actions.Add(action)
	s.AddPanel(shell.Panel{ID: shell.ShippedPanel, Title: "Shipped", Dock: shell.Right, Draw: p.drawPanel, Shown: isOn})
	s.View.AddToBar(func(bar *kit.Box) { s.ActionButton(bar.Right(28), action, kit.Button{Flat: true}) })
	s.View.AddOverlay(p.drawOverlay)
}

func (p *preview) toggle() {
	p.state.On = !p.state.On
	if p.state.On {
		p.ShowPanel(shell.ShippedPanel)
	}
}
