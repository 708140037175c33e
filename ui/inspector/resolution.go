package inspector

import (
	"fmt"
	"slices"

	"golang.org/x/exp/shiny/materialdesign/icons"

	"patina/stack"
	"patina/textures"
	"patina/ui/bind"
	"patina/ui/editor"
	"patina/ui/kit"
	"patina/ui/shell"
)

// sides are the lengths on offer for a texture's longer side.
var sides = []int{256, 512, 1024, 2048, 4096, 8192}

func resolutionAction(s *shell.Shell) editor.Action {
	draw := func(body kit.Box) (done bool) {
		footer := body.Footer()
		s.EditForm(body, "resolutions", resolutionRows)
		return footer.Answer(kit.Button{Label: "Done", Primary: true})
	}
	return editor.Action{
		Label: "Resolution…", Menu: editor.EditMenu, Group: 50, Icon: icons.ImagePhotoSizeSelectLarge,
		Run: func() { s.ShowDialog(shell.Dialog{Title: "Resolution", Width: 420, Height: 380, Draw: draw}) },
	}
}

// resolutionRows set every material and object at once, or each by itself.
func resolutionRows(f *kit.Form, d *stack.Document) {
	var names []string
	for _, side := range sides {
		names = append(names, fmt.Sprint(side))
	}
	chosen := slices.Index(sides, commonSide(d))
	if f.Note("Resolution", f.Row(kit.Row).Segments(names, &chosen)) {
		d.Resize(sides[chosen])
	}
	f.Paragraph(kit.Caption, "That sets the longer side of every texture. Bakes and new strokes follow it.")
	for _, id := range d.Sheets() {
		if id.Index == 0 {
			f.Heading(bind.Noun(id.Set) + "s")
		}
		f.Within(id, false, func() { resolutionRow(f, d.Sheet(id).Name, d.Sheet(id)) })
	}
}

// commonSide is the longer side that all sheets have, or 0.
func commonSide(d *stack.Document) int {
	var all []int
	for _, id := range d.Sheets() {
		all = append(all, max(d.Sheet(id).Width, d.Sheet(id).Height))
	}
	if slices.Min(all) != slices.Max(all) {
		return 0
	}
	return all[0]
}

func resolutionRow(f *kit.Form, label string, sheet *stack.Sheet) {
	size := sheet.Grid()
	var sizes []textures.Grid
	for _, side := range sides {
		sizes = append(sizes, size.Resized(side))
	}
	if !slices.Contains(sizes, size) {
		sizes = append(sizes, size)
	}
	name := func(g textures.Grid) string { return fmt.Sprintf("%d × %d", g.Width, g.Height) }
	if kit.Choose(f, label, "The size of its textures, in texels.", sizes, name, &size) {
		sheet.SetSize(size)
	}
}
