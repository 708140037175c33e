package kit

import (
	"cmp"

	"gioui.org/io/pointer"
	"gioui.org/unit"
	"golang.org/x/exp/shiny/materialdesign/icons"
)

// Button describes a button. One with only an icon needs a tip.
type Button struct {
	Label, Tip string
	Icon       []byte
	// Primary is the one thing that a dialog is for. Flat has no ground until it is pointed at.
	Primary, Flat bool
	// On shows it as chosen.
	On       bool
	Disabled bool
}

// ButtonWidth is the width that a button needs.
func (u *UI) ButtonWidth(button Button) unit.Dp {
	if button.Label == "" {
		return Row
	}
	return u.Measure(Strong, button.Label) + 2*Margin - Gap + either(button.Icon != nil, iconDp+Gap, 0)
}

// Button fills the box with a button and reports whether it was clicked.
func (b Box) Button(button Button) bool {
	b = b.Disabled(button.Disabled)
	in := b.Sense(Sensor{Name: cmp.Or(button.Label, button.Tip), Tip: button.Tip, Cursor: pointer.CursorPointer})
	style := Body
	switch {
	case button.Primary && !b.disabled:
		b.Round(either(in.Hovered && !in.Held, AccentLit, Accent))
		style = Strong.In(OnAccent)
	case button.On:
		b.Round(AccentDeep)
		style = Body.In(AccentLit)
	case in.Hovered && !in.Held:
		b.Round(either(button.Flat, Control, Hover))
	case button.Flat && !in.Held:
		style = Dim
	default:
		b.Round(either(b.disabled, Header, Control))
	}
	switch {
	case button.Label == "":
		b.Icon(button.Icon, style.Color)
	case button.Icon == nil:
		b.Inset(2, 0).Text(style.Middle(), button.Label)
	default:
		content := b.Centered(min(b.Measure(style, button.Label)+iconDp+Gap, b.Width()-Gap), b.Height())
		content.Left(iconDp).Icon(button.Icon, style.Color)
		content.Left(Gap)
		content.Text(style, button.Label)
	}
	b.FocusRing(in)
	return in.Clicked
}

// ButtonLeft cuts room for a button off the left of a bar.
func (b *Box) ButtonLeft(button Button) bool {
	defer b.Left(Gap)
	return b.Left(b.ButtonWidth(button)).Button(button)
}

// ButtonRight cuts room for a button off the right of a bar.
func (b *Box) ButtonRight(button Button) bool {
	defer b.Right(Gap)
	return b.Right(b.ButtonWidth(button)).Button(button)
}

// Switch draws an on/off switch at the left of the box, and reports a change.
func (b Box) Switch(name, tip string, on *bool) bool {
	in := b.Sense(Sensor{Name: name, Tip: tip, Cursor: pointer.CursorPointer})
	if in.Clicked {
		*on = !*on
	}
	track := b.Left(28).Centered(28, 16)
	slot := track.Inset(2, 2)
	if *on {
		track.RoundBy(8, b.faded(Accent))
		slot.Right(12).RoundBy(6, b.faded(OnAccent))
	} else {
		track.RoundBy(8, b.faded(either(in.Hovered, InkFaint, Hover)))
		slot.Left(12).RoundBy(6, b.faded(Ink))
	}
	track.At(track.Rect.Inset(-b.Px(2))).FocusRing(in)
	return in.Clicked
}

// Checkbox draws a tick box with its label, and reports a change.
func (b Box) Checkbox(label, tip string, on *bool) bool {
	in := b.Sense(Sensor{Name: label, Tip: tip, Cursor: pointer.CursorPointer})
	if in.Clicked {
		*on = !*on
	}
	b.FocusRing(in)
	tick := b.Left(iconDp + Gap)
	if *on {
		tick.Icon(icons.ToggleCheckBox, Accent)
	} else {
		tick.Icon(icons.ToggleCheckBoxOutlineBlank, either(in.Hovered, Ink, InkFaint))
	}
	b.Left(2)
	b.Text(either(*on, Body, Dim), label)
	return in.Clicked
}

// Segments shows a few choices side by side, and reports a change.
func (b Box) Segments(names []string, chosen *int) (changed bool) {
	b.Round(Well)
	for i, cell := range b.Inset(2, 2).Columns(len(names), 2) {
		if cell.Button(Button{Label: names[i], Flat: true, On: i == *chosen}) && i != *chosen {
			*chosen = i
			changed = true
		}
	}
	return changed
}

// Tabs fills the box with a strip of tabs, and reports a change.
func (b Box) Tabs(names []string, chosen *int) (changed bool) {
	b.Fill(Backdrop)
	spare := b.Width()
	for _, name := range names {
		spare -= b.Measure(Strong, name)
	}
	padding := clamp(spare/unit.Dp(max(len(names), 1)), 0, 2*Margin)
	for i, name := range names {
		tab := b.Left(b.Measure(Strong, name) + padding)
		in := tab.Sense(Sensor{Name: name, Cursor: pointer.CursorPointer})
		if in.Clicked && i != *chosen {
			*chosen = i
			changed = true
		}
		if i == *chosen {
			mark := tab
			tab.Fill(Panel)
			mark.Top(2).Fill(Accent)
		}
		tab.Text(Strong.In(either(i == *chosen || in.Hovered, Ink, InkDim)).Middle(), name)
		tab.FocusRing(in)
	}
	return changed
}

// Item makes the box a row of a list: it draws the row's ground and leaves the content to the caller.
func (b Box) Item(name, tip string, selected bool) Input {
	in := b.Sense(Sensor{Name: name, Tip: tip})
	if selected || in.Hovered {
		b.Round(either(selected, AccentDeep, Control))
	}
	b.FocusRing(in)
	return in
}
