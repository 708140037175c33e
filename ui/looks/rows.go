package looks

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"slices"
	"strings"

	"golang.org/x/exp/shiny/materialdesign/icons"

	"patina/materials/library"
	"patina/presets"
	"patina/stack"
	"patina/stack/palette"
	"patina/ui/browser"
	"patina/ui/kit"
)

const nameWidth = 72

var blockNames = []string{"Made", "Decayed", "Dead", "Mottle"}

// rowList shows the palette itself: a click on a block selects it.
func (p *panel) rowList(f *kit.Form, look *presets.Look) {
	heads := f.Row(14)
	heads.Left(nameWidth)
	for block, head := range heads.Columns(len(blockNames), 2) {
		head.Text(kit.Caption.Middle(), blockNames[block])
	}
	for i := range look.Rows {
		line := f.Top(20).Scope(i)
		style := kit.Dim
		if line.Item(look.Rows[i].Name, look.Rows[i].Library, i == p.row).Clicked {
			p.row = i
			line.Redraw()
		}
		if i == p.row {
			style = kit.Body
		}
		line.Left(nameWidth).Inset(kit.Gap, 0).Text(style, look.Rows[i].Name)
		for block, cell := range line.Inset(0, 2).Columns(len(blockNames), 2) {
			p.cell(cell, &look.Rows[i], i, presets.Block(block))
		}
	}
	f.Space(kit.Gap)
}

func (p *panel) cell(b kit.Box, row *presets.Row, index int, block presets.Block) {
	if b.Sense(kit.Sensor{Name: row.Name + " " + block.String(), NoFocus: true}).Pressed {
		p.row, p.block = index, block
		b.Redraw()
	}
	if b.Visible() {
		ramp := *row.Of(block)
		b.RoundImage(b.Picture(&ramp[0], func() image.Image { return rampImage(ramp) }))
	}
	if index == p.row && block == p.block {
		b.Outline(kit.Ink)
	}
}

// rampImage shows a ramp's colour with its glow.
func rampImage(ramp presets.Ramp) image.Image {
	const width = 32
	img := image.NewNRGBA(image.Rect(0, 0, width, 1))
	for x := range width {
		shade := ramp.At(float32(x) / (width - 1))
		for i, glow := range shade.Emission {
			shade.Color[i] += glow
		}
		img.SetNRGBA(x, 0, kit.Swatch(shade.Color))
	}
	return img
}

func (p *panel) rowButtons(f *kit.Form, look *presets.Look) {
	bar := f.Row(kit.Row)
	rows := look.Rows
	button := func(label string, icon []byte, possible bool) bool {
		return f.Note(label, bar.Left(kit.Row+kit.Gap).Disabled(!possible).Button(kit.Button{Icon: icon, Tip: label, Flat: true}))
	}
	if button("Add a row", icons.ContentAdd, len(rows) < presets.MaxRows) {
		added := rows[p.row]
		for n := 2; look.RowByName(added.Name) >= 0; n++ {
			added.Name = fmt.Sprint(rows[p.row].Name, " ", n)
		}
		// At the end, so that models baked for this look keep their rows.
		look.Rows = append(look.Rows, added)
		p.row = len(rows)
	}
	if button("Move the row up", icons.NavigationArrowUpward, p.row > 0) {
		rows[p.row-1], rows[p.row] = rows[p.row], rows[p.row-1]
		p.row--
	}
	if button("Move the row down", icons.NavigationArrowDownward, p.row < len(rows)-1) {
		rows[p.row+1], rows[p.row] = rows[p.row], rows[p.row+1]
		p.row++
	}
	if button("Remove the row", icons.ActionDelete, len(rows) > 1) {
		look.Rows = slices.Delete(rows, p.row, p.row+1)
		p.row = min(p.row, len(rows)-2)
	}
	bar.Text(kit.Caption.End(), fmt.Sprintf("%d rows, 128×%d", len(look.Rows), look.PaletteHeight()))
}

func (p *panel) rowFields(f *kit.Form, d *stack.Document, look *presets.Look) {
	row := &look.Rows[p.row]
	if name := row.Name; f.Input("Row name", "Parts find their row by its name, in any look.", &name) {
		p.rename(d, look, strings.TrimSpace(name))
	}
	button := kit.Button{Label: cmp.Or(row.Library, "Choose") + "…", Icon: icons.ImageTexture}
	if f.Labelled("Material", "Fills the row's four blocks from a library material.").Button(button) {
		name := row.Name
		browser.Choose(p.Shell, func(m *library.Material) { p.fill(name, m) })
	}
	block := int(p.block)
	f.Row(kit.Row).Segments(blockNames, &block)
	p.block = presets.Block(block)
	blockFields(f, row.Of(p.block), p.block.Glows())
}

func (p *panel) rename(d *stack.Document, look *presets.Look, name string) {
	if other := look.RowByName(name); name == "" || other >= 0 && other != p.row {
		p.Messages.Warn("Each row of a look needs a name of its own.")
		return
	}
	for part, row := range palette.Rows(d, look) {
		if row == p.row {
			d.Styling.AssignRow(part, name)
		}
	}
	look.Rows[p.row].Name = name
}

func (p *panel) fill(name string, m *library.Material) {
	emissionMax := p.Document().Styling.Look.EmissionMax
	p.Jobs.Start("Summing up "+m.Name, func(context.Context, stack.Progress) (func(), error) {
		row := palette.RowOf(name, m, emissionMax)
		return func() {
			if look := p.Document().Styling.Look; look != nil && look.RowByName(name) >= 0 {
				look = look.Clone()
				look.Rows[look.RowByName(name)] = row
				p.Edit(name+": "+m.Name, func(d *stack.Document) { d.Styling.Look = look })
			}
		}, nil
	})
}
