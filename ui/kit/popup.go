package kit

import (
	"gioui.org/io/key"
	"gioui.org/unit"
)

// Popup floats beside a control until a press outside it, or Escape.
type Popup struct{ Open bool }

// Show draws the popup beside its anchor while it is open.
func (p *Popup) Show(anchor Box, width, height unit.Dp, content func(card Box)) {
	p.Open = p.Open && !anchor.inert
	if !p.Open {
		return
	}
	anchor.now.popup, anchor.popup = p, p
	anchor.Scope(p).Overlay(func(window Box) {
		outside := window.Sense(Sensor{Name: "outside", Passive: true, Wheel: true})
		card := window.beside(anchor.Rect, width, height)
		card.Card()
		card.Shield("popup")
		content(card)
		if outside.Pressed || outside.Context || window.Pressed(key.NameEscape) {
			p.Open = false
		}
	})
}
