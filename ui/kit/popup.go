package kit

import (
	"gioui.org/io/key"
	"gioui.org/unit"
	"golang.org/x/exp/shiny/materialdesign/icons"
)

// Popup floats beside a control until a press outside it, or Escape.
type Popup struct{ Open bool }

// Show draws the popup beside its anchor while it is open.
func (p *Popup) Show(anchor Box, width, height unit.Dp, content func(card Box)) {
	if p.Open = p.Open && !anchor.inert; !p.Open {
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

// Dialog dims the window behind a titled card, and reports whether the user
// dismissed it with Escape or its close button. The caller makes the rest of
// the window Inert.
func (b Box) Dialog(title string, width, height unit.Dp, content func(body Box)) (dismissed bool) {
	b.Scope(title).Overlay(func(window Box) {
		window.Fill(Scrim)
		card := window.Centered(min(width, window.Width()-2*Margin), min(height, window.Height()-2*Margin))
		card.Card()
		card = card.Inset(1, 1)
		head := card.Top(44).Inset(Margin, 10)
		closer := head.Right(Row)
		head.Text(Title, title)
		card.Top(1).Fill(Line)
		content(card)
		dismissed = closer.Button(Button{Icon: icons.NavigationClose, Tip: "Close", Flat: true}) || window.Pressed(key.NameEscape)
	})
	return dismissed
}

// Footer cuts the row for a dialog's buttons off its body. Add them with ButtonRight.
func (b *Box) Footer() Box {
	row := b.Bottom(28 + 2*Margin)
	row.Top(1).Fill(Line)
	return row.Inset(Margin, Margin-1)
}
