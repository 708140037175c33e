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
	// Run is called when it is picked.
	Run func()
}

func (item MenuItem) height() unit.Dp { return either(item.Label == "", 2*Gap+1, Row) }

// Menu is a popup list of choices, for the pointer or the arrows and Enter.
type Menu struct {
	Popup
	// current is the highlighted item, counted from 1.
	current int
}

// menuItems names the scrolled list of a menu.
type menuItems struct{}

// Show draws the menu beside its anchor while it is open, and returns the item picked or −1.
func (m *Menu) Show(anchor Box, items []MenuItem) (picked int) {
	picked = -1
	if !m.Open {
		m.current = 0
		return picked
	}
	width := max(anchor.Width(), 140)
	height := 2 * Gap
	for _, item := range items {
		width = max(width, anchor.Measure(Body, item.Label)+anchor.Measure(Caption, item.Shortcut)+3*Row)
		height += item.height()
	}
	m.Popup.Show(anchor, min(width, 480), height, func(card Box) {
		moved := m.moveHighlight(card, items)
		if card.Pressed(key.NameReturn, key.NameEnter, key.NameSpace) {
			picked = m.current - 1
		}
		card.Inset(Gap, Gap).Scroll(menuItems{}, func(list *Box) {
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

// moveHighlight follows the arrow keys, past what cannot be picked.
func (m *Menu) moveHighlight(card Box, items []MenuItem) (moved bool) {
	for e := range card.Presses(key.NameUpArrow, key.NameDownArrow) {
		step := either(e.Name == key.NameUpArrow, len(items)-1, 1)
		at := either(m.current == 0 && step > 1, 0, m.current-1)
		for range items {
			at = (at + step) % len(items)
			if items[at].Label != "" && !items[at].Disabled {
				m.current = at + 1
				moved = true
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

// offer is Show for items that run themselves, and that are worth listing only while the menu is open.
func (m *Menu) offer(anchor Box, list func() []MenuItem) {
	var items []MenuItem
	if m.Open {
		items = list()
	}
	if picked := m.Show(anchor, items); picked >= 0 {
		items[picked].Run()
	}
}

// MenuButton is a button that opens a menu.
func (b Box) MenuButton(button Button, items func() []MenuItem) {
	m := Memo[Menu](b, button.Label+button.Tip)
	button.On = button.On || m.Open
	m.Open = b.Button(button) || m.Open
	m.offer(b, items)
}

// ContextMenu opens a menu at the pointer when a control is right-clicked.
func (b Box) ContextMenu(in Input, items func() []MenuItem) {
	m := Memo[struct {
		Menu
		at image.Point
	}](b, in.state)
	if in.Context {
		m.Open = true
		m.at = in.At.Round()
	}
	m.offer(b.At(image.Rectangle{m.at, m.at}), items)
}

// Dropdown shows the chosen one of some names, and reports a change.
func (b Box) Dropdown(name, tip string, names []string, chosen *int) bool {
	m := Memo[Menu](b, name)
	in := b.Sense(Sensor{Name: name, Tip: either(m.Open, "", tip), Cursor: pointer.CursorPointer})
	if in.Clicked {
		m.Open = true
		m.current = *chosen + 1
	}
	b.Round(either(in.Hovered || m.Open, Hover, either(b.disabled, Header, Control)))
	b.FocusRing(in)
	face := b
	face.Right(Row-Gap).Icon(icons.NavigationArrowDropDown, InkDim)
	face.Left(2 * Gap)
	items := make([]MenuItem, len(names))
	for i, name := range names {
		items[i] = (MenuItem{Label: name, Checked: i == *chosen})
		if i == *chosen {
			face.Text(Body, name)
		}
	}
	picked := m.Show(b, items)
	if picked < 0 || picked == *chosen {
		return false
	}
	*chosen = picked
	return true
}
