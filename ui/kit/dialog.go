package kit

import (
	"gioui.org/io/key"
	"gioui.org/unit"
	"golang.org/x/exp/shiny/materialdesign/icons"
)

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

// Footer cuts the row for a dialog's buttons off its body. Add them with Answer.
func (b *Box) Footer() Box {
	row := b.Bottom(28 + 2*Margin)
	row.Top(1).Fill(Line)
	return row.Inset(Margin, Margin-1)
}

// Answer cuts a button off the right of a footer. Enter presses a Primary one, unless some control has the keys.
func (b *Box) Answer(button Button) bool {
	defer b.Right(2 * Gap)
	room := b.Right(max(b.ButtonWidth(button), 80))
	return room.Button(button) || button.Primary && !button.Disabled && b.Focus() == Focus{} && room.Pressed(key.NameReturn, key.NameEnter)
}

// Waiting fills a footer with the progress of some work, and reports a click on its Cancel button.
func (b Box) Waiting(done float32) (cancelled bool) {
	cancelled = b.Answer(Button{Label: "Cancel"})
	b.Progress(done)
	return cancelled
}
