package kit

import "gioui.org/io/key"

// MenuBar cuts a row of menu titles off the left of the box. While one is
// open the pointer and the arrows move between them, and F10 opens the first.
func (b *Box) MenuBar(titles []string, items func(menu int) []MenuItem) {
	s := Memo[struct {
		Menu
		index int
	}](*b, "menus")
	if b.Chord(key.NameF10, 0) {
		s.Open = true
		s.index = 0
	}
	cells := make([]Box, len(titles))
	for i, title := range titles {
		cells[i] = b.Left(b.ButtonWidth(Button{Label: title}))
	}
	was := s.index
	if s.Open {
		for e := range b.Presses(key.NameLeftArrow, key.NameRightArrow) {
			step := either(e.Name == key.NameLeftArrow, -1, 1)
			s.index = (s.index + step + len(titles)) % len(titles)
			s.current = 0
		}
		s.offer(cells[s.index], func() []MenuItem { return items(s.index) })
	}
	drawTitles := func(Box) {
		for i, cell := range cells {
			in := cell.Sense(Sensor{Name: titles[i]})
			byKey := in.Clicked && !in.Released
			slidOnto := s.Open && in.Hovered && len(in.Pointer) > 0 && i != s.index
			if in.Pressed && s.Open && i == was {
				s.Open = false
			} else if in.Pressed || byKey || slidOnto {
				s.Open = true
				s.index = i
				s.current = 0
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
}
