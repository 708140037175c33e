package browser

import (
	"fmt"
	"slices"

	"gioui.org/io/pointer"
	"gioui.org/unit"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"patina/materials/library"
	"patina/ui/kit"
)

const (
	leastCell   unit.Dp = 80
	captionRoom unit.Dp = 30
)

// drawGrid gives each search a scroll position of its own, so that it starts at the top.
func (br *browser) drawGrid(b kit.Box, search string, shown []*library.Material, drawCell func(kit.Box, *library.Material)) {
	if len(shown) == 0 && br.list != nil {
		b.Top(2*kit.Bar).Text(kit.Dim.Middle(), "No material matches.")
	}
	b.Scroll(search, func(list *kit.Box) { br.drawRows(list, shown, drawCell) })
	br.thumbnails().wantMissing(b.Px(thumbnailDp))
}

func (br *browser) drawRows(list *kit.Box, shown []*library.Material, drawCell func(kit.Box, *library.Material)) {
	width := list.Width() - 4*kit.Gap
	columns := max(int(width/leastCell), 1)
	for rest := shown; len(rest) > 0; {
		category := rest[0].Category
		list.Top(kit.Row).Inset(2*kit.Gap+2, 0).Text(kit.Strong.In(kit.InkDim), category)
		count := 0
		for count < len(rest) && rest[count].Category == category {
			count++
		}
		for first := 0; first < count; first += columns {
			row := list.Top(width/unit.Dp(columns)+captionRoom).Inset(2*kit.Gap, 0)
			inRow := rest[first:min(first+columns, count)]
			if br.saved != "" && slices.ContainsFunc(inRow, func(m *library.Material) bool { return m.Path == br.saved }) {
				row.Reveal()
				br.saved = ""
			}
			// The rows just out of sight stay live, so that Tab can go on to them and their pictures are ready.
			if !row.At(row.Rect.Inset(-row.Rect.Dy())).Visible() {
				continue
			}
			for i, cell := range row.Columns(columns, 0)[:len(inRow)] {
				drawCell(cell.Scope(inRow[i]), inRow[i])
			}
		}
		rest = rest[count:]
	}
}

func (br *browser) drawPicture(cell kit.Box, m *library.Material, tip string, marked bool) (in kit.Input, square kit.Box) {
	in = cell.Sense(kit.Sensor{Name: m.Name, Tip: tip, Cursor: pointer.CursorPointer})
	if marked {
		cell.Round(kit.AccentDeep)
	} else if in.Hovered {
		cell.Round(kit.Control)
	}
	cell.FocusRing(in)
	inner := cell.Inset(3, 3)
	square = inner.Top(inner.Width())
	if picture, ok := br.thumbnails().of(m); ok {
		square.RoundImage(picture)
	} else {
		square.Round(kit.Well)
	}
	inner.Top(1)
	lines := inner.Wrap(kit.Caption, m.Name, inner.Width())
	for _, line := range lines[:min(len(lines), 2)] {
		inner.Top(14).Text(kit.Caption.In(kit.Ink).Middle(), line)
	}
	return in, square
}

func (br *browser) drawCell(cell kit.Box, m *library.Material) {
	used := br.Selection.Material(br.Document()).Layers
	tip := describe(m) + " Drag it onto the model, or right-click for more."
	in, square := br.drawPicture(cell, m, tip, len(used) > 0 && used[0].Library == m.Name)
	if !br.drag(cell, in, m) && in.Clicked {
		br.apply(m)
	}
	corner := square.Inset(2, 2)
	corner = corner.Top(20)
	corner = corner.Right(20)
	add := corner.Sense(kit.Sensor{
		Name: "Add " + m.Name + " as a layer", Tip: "Add as a masked layer",
		Cursor: pointer.CursorPointer, NoFocus: true,
	})
	if in.Hovered || add.Hovered {
		corner.Round(kit.Scrim)
		corner.Icon(icons.ContentAdd, kit.AccentLit)
	}
	if add.Clicked {
		br.addLayer(m)
	}
	cell.ContextMenu(in, func() []kit.MenuItem { return br.MenuItems(br.uses(m)) })
}

func describe(m *library.Material) string {
	switch {
	case m.Path != "":
		return fmt.Sprintf("%s, from %s.", m.Name, m.Path)
	case m.Measured != "":
		return fmt.Sprintf("%s. %s. The rest is estimated.", m.Name, m.Measured)
	}
	return m.Name + ". Its values are estimates."
}
