// Package shelf is the library's panel: finding a material, putting it on the model, and saving one's own.
package shelf

import (
	"context"
	"slices"

	"golang.org/x/exp/shiny/materialdesign/icons"

	"patina/materials/library"
	"patina/stack"
	"patina/ui/editor"
	"patina/ui/kit"
	"patina/ui/shell"
)

const (
	title      = "Library"
	everything = "All materials"
)

type shelf struct {
	*shell.Shell
	// list is nil until the panel is first in sight, which keeps the library out of start-up.
	list    []*library.Material
	reading *editor.Job

	search, category string
	// shown is the list after the search and the category.
	shown       []*library.Material
	focusSearch bool
}

// Install adds the panel and its actions.
func Install(s *shell.Shell) {
	sh := &shelf{Shell: s, category: everything}
	s.AddPanel(shell.Panel{ID: shell.LibraryPanel, Title: title, Dock: shell.Left, Draw: sh.draw})
	s.Actions.Add(editor.Action{Label: "Find a library material", Menu: editor.LayerMenu, Group: 50, Keys: []string{"Ctrl+L"}, Types: true, Run: func() {
		s.ShowPanel(shell.LibraryPanel)
		sh.focusSearch = true
	}})
	s.Actions.Add(sh.folderActions()...)
}

func (sh *shelf) folderActions() []editor.Action {
	return []editor.Action{
		{Label: "Save this material to the library…", Menu: editor.LayerMenu, Group: 50, Icon: icons.ContentSave, Run: sh.askToSave},
		{Label: "Choose the library folder…", Menu: editor.LayerMenu, Group: 50, Icon: icons.FileFolderShared, Run: sh.chooseFolder},
		{Label: "Read the library folder again", Icon: icons.NavigationRefresh, Run: sh.read},
	}
}

func (sh *shelf) read() {
	sh.reading.Cancel()
	sh.reading = sh.Jobs.StartDetached("Reading the library", func(context.Context, stack.Progress) (func(), error) {
		list, problems := library.ChosenFolder().List()
		return func() {
			sh.list = list
			sh.pictures().keepOnly(list)
			sh.filter()
			for _, problem := range problems {
				sh.Messages.Warn(problem.Error())
			}
		}, nil
	})
}

// categories lists what the list can be narrowed to.
func (sh *shelf) categories() []string {
	names := []string{everything}
	if slices.ContainsFunc(sh.list, func(m *library.Material) bool { return m.Path != "" }) {
		names = append(names, library.OwnCategory)
	}
	for _, m := range sh.list {
		if !slices.ContainsFunc(names, func(name string) bool { return library.Key(name) == library.Key(m.Category) }) {
			names = append(names, m.Category)
		}
	}
	return names
}

func (sh *shelf) filter() {
	if !slices.Contains(sh.categories(), sh.category) {
		sh.category = everything
	}
	sh.shown = slices.DeleteFunc(matching(sh.list, sh.search), func(m *library.Material) bool {
		within := sh.category == everything || library.Key(m.Category) == library.Key(sh.category) || sh.category == library.OwnCategory && m.Path != ""
		return !within
	})
}

// matching lists what a search finds, starting with the material of exactly that name.
func matching(list []*library.Material, search string) []*library.Material {
	found := slices.DeleteFunc(slices.Clone(list), func(m *library.Material) bool { return !m.Matches(search) })
	name := library.Key(search)
	if i := slices.IndexFunc(found, func(m *library.Material) bool { return library.Key(m.Name) == name }); i > 0 {
		return slices.Concat(found[i:i+1], found[:i], found[i+1:])
	}
	return found
}

func (sh *shelf) draw(b kit.Box) {
	if sh.reading == nil {
		sh.read()
	}
	b.Top(2 * kit.Gap)
	sh.drawFilters(b.Top(kit.Row).Inset(2*kit.Gap, 0))
	b.Top(kit.Gap)
	sh.drawTarget(b.Bottom(kit.Bar).Inset(2*kit.Gap, kit.Gap))
	b.Bottom(1).Fill(kit.Line)
	sh.drawGrid(b, sh.search+"/"+sh.category, sh.shown, sh.drawCell)
}

func (sh *shelf) drawFilters(bar kit.Box) {
	names := sh.categories()
	chosen := slices.Index(names, sh.category)
	menu := bar.Right(108)
	bar.Right(kit.Gap)
	if bar.Field(kit.Field{Name: "Search the library", Hint: "Search", Icon: icons.ActionSearch, Live: true, Focus: sh.focusSearch}, &sh.search) {
		sh.filter()
	}
	sh.focusSearch = false
	if menu.Dropdown("Category", "", names, &chosen) {
		sh.category = names[chosen]
		sh.filter()
	}
}

func (sh *shelf) drawTarget(bar kit.Box) {
	actions := sh.folderActions()
	for i, cell := range bar.Right(3*kit.Row).Columns(len(actions), 0) {
		sh.ActionButton(cell, actions[i], kit.Button{Flat: true})
	}
	bar.Text(kit.Caption, "A click applies to "+sh.targetName())
}
