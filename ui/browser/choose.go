package browser

import (
	"golang.org/x/exp/shiny/materialdesign/icons"

	"patina/materials/library"
	"patina/ui/kit"
	"patina/ui/shell"
)

// Choose asks for a library material, by its picture or its name.
func Choose(s *shell.Shell, chosen func(*library.Material)) {
	br := &browser{Shell: s}
	search := ""
	fresh := true
	br.read()
	s.ShowDialog(shell.Dialog{Title: "Choose a material", Width: 560, Height: 560, Draw: func(body kit.Box) bool {
		var picked *library.Material
		entered := false
		field := kit.Field{Name: "Search materials", Hint: "Search", Icon: icons.ActionSearch, Live: true, Focus: fresh, Entered: &entered}
		body.Top(kit.Row+kit.Gap+2*kit.Margin).Inset(kit.Margin, kit.Margin).Field(field, &search)
		found := matching(br.list, search)
		fresh = false
		if entered && len(found) > 0 {
			picked = found[0]
		}
		br.drawGrid(body, search, found, func(cell kit.Box, m *library.Material) {
			if in, _ := br.drawPicture(cell, m, describe(m), false); in.Clicked {
				picked = m
			}
		})
		if picked != nil {
			chosen(picked)
		}
		return picked != nil
	}})
}
