package kit

import (
	"image"

	"gioui.org/io/key"
	"gioui.org/io/pointer"
	"gioui.org/unit"
	"golang.org/x/exp/shiny/materialdesign/icons"
)

// MenuItem is a line of a menu. One with no label is a divider.
type MenuItem struct {
	Label, Shortcut   string
	Icon              []byte
	Checked, Disabled bool
}

func (item MenuItem) height() unit.Dp { return either(item.Label == "", 2*Gap+1, Row) }

// Menu is a popup list of choices, for the pointer or the arrows and Enter.
type Menu struct {
	Popup
	// current is the lit item, counted from 1.
	current int
}

// Show draws the menu beside its anchor while it is open, and returns the item picked or −1.
func (m *Menu) Show(anchor Box, items []MenuItem) (picked int) {
	picked = -1
	if !m.Open {
		m.current = 0
		return picked
	}
	width, height := max(anchor.Width(), 140), 2*Gap
	for _, item := range items {
		width = max(width, anchor.Measure(Body, item.Label)+anchor.Measure(Caption, item.Shortcut)+3*Row)
		height += item.height()
	}
	m.Popup.Show(anchor, min(width, 480), height, func(card Box) {
		moved := m.steer(card, items)
		if card.Pressed(key.NameReturn, key.NameEnter, key.NameSpace) {
			picked = m.current - 1
		}
		card.Inset(Gap, Gap).Scroll("items", func(list *Box) {
			for i, item := range items {
				row := list.Top(item.height())
				if moved && i+1 == m.current {
					row.Reveal()
				}
				if m.item(row.Scope(i).Disabled(item.Disabled), item, i) {
					picked = i
				}
			}
		})
	})
	m.Open = m.Open && picked < 0
	return picked
}

// steer moves the lit item with the arrows, past what cannot be picked.
func (m *Menu) steer(card Box, items []MenuItem) (moved bool) {
	for e := range card.Presses(key.NameUpArrow, key.NameDownArrow) {
		step := either(e.Name == key.NameUpArrow, len(items)-1, 1)
		at := either(m.current == 0 && step > 1, 0, m.current-1)
		for range items {
			if at = (at + step) % len(items); items[at].Label != "" && !items[at].Disabled {
				m.current, moved = at+1, true
				break
			}
		}
	}
	return moved
}

func (m *Menu) item(row Box, item MenuItem, index int) bool {
	if item.Label == "" {
		row.Centered(row.Width(), 1).Fill(Line)
		return false
	}
	in := row.Sense(Sensor{Name: item.Label, NoFocus: true})
	if in.Hovered && len(in.Pointer) > 0 && m.current != index+1 {
		m.current = index + 1
		row.Redraw()
	}
	if m.current == index+1 {
		row.Round(AccentDeep)
	}
	row.Left(Row+Gap).Icon(either(item.Checked, icons.NavigationCheck, item.Icon), either(item.Checked, Accent, InkDim))
	row.Right(2 * Gap)
	row.Right(row.Measure(Caption, item.Shortcut)).Text(Caption.End(), item.Shortcut)
	row.Text(Body, item.Label)
	return in.Clicked
}

// opens opens the menu, and takes the focus so that its keys are not the opener's.
func (m *Menu) opens(b Box, now bool) {
	if now {
		m.Open = true
		b.Gtx.Execute(key.FocusCmd{})
	}
}

// MenuButton is a button that opens a menu. It returns the item picked or −1.
func (b Box) MenuButton(button Button, items []MenuItem) int {
	m := Memo[Menu](b, button.Label+button.Tip)
	button.On = button.On || m.Open
	m.opens(b, b.Button(button))
	return m.Show(b, items)
}

// ContextMenu opens a menu at the pointer when a control is right-clicked. It returns the item picked or −1.
func (b Box) ContextMenu(in Input, items []MenuItem) int {
	m := Memo[struct {
		Menu
		at image.Point
	}](b, in.state)
	if in.Context {
		m.at = in.At.Round()
	}
	m.opens(b, in.Context)
	return m.Show(b.At(image.Rectangle{m.at, m.at}), items)
}

// Dropdown shows the chosen one of some names, and reports a change.
func (b Box) Dropdown(name, tip string, names []string, chosen *int) bool {
	m := Memo[Menu](b, name)
	in := b.Sense(Sensor{Name: name, Tip: either(m.Open, "", tip), Cursor: pointer.CursorPointer})
	if m.opens(b, in.Clicked); in.Clicked {
		m.current = *chosen + 1
	}
	b.Round(either(in.Hovered || m.Open, Hover, either(b.disabled, Header, Control)))
	b.FocusRing(in)
	face := b
	face.Right(Row-Gap).Icon(icons.NavigationArrowDropDown, InkDim)
	face.Left(2 * Gap)
	items := make([]MenuItem, len(names))
	for i, name := range names {
		if items[i] = (MenuItem{Label: name, Checked: i == *chosen}); i == *chosen {
			face.Text(Body, name)
		}
	}
	picked := m.Show(b, items)
	if picked >= 0 && b.keyboard {
		b.Gtx.Execute(key.FocusCmd{Tag: in.state})
	}
	if picked < 0 || picked == *chosen {
		return false
	}
	*chosen = picked
	return true
}

// MenuBar cuts a row of menu titles off the left of the box. While one is
// open the pointer and the arrows move between them, and F10 opens the first.
// It returns the menu and the item picked, or −1 twice.
func (b *Box) MenuBar(titles []string, items func(menu int) []MenuItem) (menu, picked int) {
	s := Memo[struct {
		Menu
		index int
	}](*b, "menus")
	for e := range b.events(key.Filter{Name: key.NameF10}) {
		if e.(key.Event).State == key.Press && !b.inert {
			s.index = 0
			s.opens(*b, true)
		}
	}
	cells := make([]Box, len(titles))
	for i, title := range titles {
		cells[i] = b.Left(b.ButtonWidth(Button{Label: title}))
	}
	picked, was := -1, s.index
	if s.Open {
		for e := range b.Presses(key.NameLeftArrow, key.NameRightArrow) {
			s.index, s.current = (s.index+either(e.Name == key.NameLeftArrow, len(titles)-1, 1))%len(titles), 0
		}
		picked = s.Show(cells[s.index], items(s.index))
	}
	menu = either(picked < 0, -1, s.index)
	drawTitles := func(Box) {
		for i, cell := range cells {
			in := cell.Sense(Sensor{Name: titles[i]})
			if in.Pressed && s.Open && i == was {
				s.Open = false
			} else if in.Pressed || in.Clicked && !in.Released || s.Open && in.Hovered && len(in.Pointer) > 0 && i != s.index {
				s.index, s.current = i, 0
				s.opens(cell, true)
				cell.Redraw()
			}
			if s.Open && i == s.index || in.Hovered {
				cell.Round(Control)
			}
			cell.Text(Body.Middle(), titles[i])
			cell.FocusRing(in)
		}
	}
	if s.Open {
		b.Overlay(drawTitles)
	} else {
		drawTitles(*b)
	}
	return menu, picked
}
