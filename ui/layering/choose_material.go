package layering

import (
	"context"

	"golang.org/x/exp/shiny/materialdesign/icons"

	"patina/materials/library"
	"patina/stack"
	"patina/ui/kit"
	"patina/ui/shell"
)

// chooseMaterial asks for a library material by name.
func (l *layering) chooseMaterial(chosen func(*library.Material)) {
	l.Start("Reading the library", func(context.Context, stack.Progress) (func(), error) {
		list, _ := library.ChosenFolder().List() // the Library panel reports files that can't be read
		return func() { l.ShowDialog(materialDialog(list, chosen)) }, nil
	})
}

func materialDialog(list []*library.Material, chosen func(*library.Material)) shell.Dialog {
	search, fresh := "", true
	return shell.Dialog{Title: "Choose a material", Width: 360, Height: 480, Draw: func(body kit.Box) (done bool) {
		body.Top(kit.Row+kit.Gap).Field(kit.Field{Name: "Search materials", Hint: "Search", Icon: icons.ActionSearch, Live: true, Focus: fresh}, &search)
		body.Top(2 * kit.Gap)
		fresh = false
		body.Scroll(search, func(rows *kit.Box) {
			for _, m := range list {
				if !m.Matches(search) {
					continue
				}
				row := rows.Top(kit.Row + 2)
				if row.Item(m.Name, "", false).Clicked {
					chosen(m)
					done = true
				}
				row = row.Inset(2*kit.Gap, 0)
				row.Right(100).Text(kit.Caption.End(), m.Category)
				row.Text(kit.Body, m.Name)
			}
		})
		return done
	}}
}
