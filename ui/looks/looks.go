// Package looks is the editor of a look: its rows, their blocks, and which part uses which.
package looks

import (
	"context"
	"path/filepath"

	"golang.org/x/exp/shiny/materialdesign/icons"

	"patina/materials/library"
	"patina/presets"
	"patina/stack"
	"patina/stack/palette"
	"patina/ui/editor"
	"patina/ui/kit"
	"patina/ui/shell"
)

const title = "Look"

type panel struct {
	*shell.Shell
	row   int
	block presets.Block
	// followed is what the selected row was last chosen for.
	followed partInLook
}

type partInLook struct {
	part int
	look string
}

// Install adds the panel and its actions.
func Install(s *shell.Shell) {
	p := &panel{Shell: s}
	hasLook := func() bool { return s.Document().Styling.Look != nil }
	s.AddPanel(shell.Panel{
		ID: shell.LookPanel, Title: title, Dock: shell.Right, Shown: hasLook, Draw: func(b kit.Box) { s.EditForm(b, "look", p.form) },
	})
	s.OnOpen(func() { p.followed = partInLook{part: -1} })
	s.Actions.Add(
		editor.Action{Label: "Edit a look", Menu: editor.EditMenu, Group: 30, Icon: icons.ImagePalette, Run: func() {
			if hasLook() {
				s.ShowPanel(shell.LookPanel)
			} else {
				p.load(palette.Looks[0].Name)
			}
		}},
		editor.Action{Label: "Open a look…", Menu: editor.FileMenu, Group: 20, Icon: icons.ImagePalette, Run: p.open},
		editor.Action{Label: "Save the look…", Menu: editor.FileMenu, Group: 60, Enabled: hasLook, Run: p.save},
		editor.Action{Label: "Export the model for its look…", Menu: editor.FileMenu, Group: 60, Enabled: hasLook, Run: p.export},
	)
}

func (p *panel) form(f *kit.Form, d *stack.Document) {
	if d.Styling.Look == nil {
		return
	}
	look := d.Styling.Look.Clone()
	now := partInLook{p.Selection.Part, look.Name}
	if now != p.followed {
		p.followed = now
		p.row = palette.Rows(d, look)[p.Selection.Part]
	}
	p.row = min(p.row, len(look.Rows)-1)
	p.fileRows(f, d)
	if f.Section("Rows", true) {
		p.rowList(f, look)
		p.rowButtons(f, look)
	}
	if f.Section("Selected row", true) {
		p.rowFields(f, d, look)
	}
	if f.Section("Whole look", true) {
		lookFields(f, look)
	}
	if f.Section("Parts", true) {
		partRows(f, d, look)
	}
	// An untouched look keeps its pointer, and so its palette.
	if f.Changed != "" {
		d.Styling.Look = look
	}
}

func (p *panel) fileRows(f *kit.Form, d *stack.Document) {
	columns := f.Row(kit.Row).Columns(3, kit.Gap)
	columns[0].MenuButton(kit.Button{
		Label: "Built in", Icon: icons.ImagePalette, Tip: "Start again from a look that comes with Patina.",
	}, p.builtIn)
	open := kit.Button{Label: "Open…", Icon: icons.FileFolderOpen, Tip: "Reads a .look file, or a palette from any of its three pictures."}
	if columns[1].Button(open) {
		p.open()
	}
	if columns[2].Button(kit.Button{Label: "Save…", Icon: icons.ContentSave, Tip: "Writes the look and its three pictures."}) {
		p.save()
	}
	f.Toggle("On the model", "Draws the model from the look's palette, as a game would, in place of its textures.", &d.Styling.Shown)
}

func (p *panel) builtIn() (items []kit.MenuItem) {
	for _, look := range palette.Looks {
		items = append(items, kit.MenuItem{Label: look.Name, Run: func() { p.load(look.Name) }})
	}
	return append(items, kit.MenuItem{}, kit.MenuItem{Label: "No look", Icon: icons.ActionDelete, Run: func() {
		p.Edit("Remove the look", func(d *stack.Document) { d.Styling.Look, d.Styling.Shown = nil, false })
	}})
}

func lookFields(f *kit.Form, look *presets.Look) {
	f.Input("Look name", "It names the files of an export.", &look.Name)
	f.Color("Grime colour", "The colour of dirt in crevices, for every row.", &look.GrimeColor)
	f.Color("Dust colour", "The colour of dust on what faces up, for every row.", &look.DustColor)
	f.Slider(kit.Slider{
		Label: "Largest emission", Tip: "How bright a white emission is. Above 1 it blooms.",
		Min: 0.1, Max: 32, Default: 1, Log: true,
	}, &look.EmissionMax)
}

func partRows(f *kit.Form, d *stack.Document, look *presets.Look) {
	var names []string
	for _, row := range look.Rows {
		names = append(names, row.Name)
	}
	for part, row := range palette.Rows(d, look) {
		f.Within(part, false, func() {
			if f.Choice(d.PartName(part), "The row that this part uses.", names, &row) {
				d.Styling.AssignRow(part, names[row])
			}
		})
	}
}

func (p *panel) load(nameOrPath string) {
	p.Jobs.Start("Opening the look "+filepath.Base(nameOrPath), func(context.Context, stack.Progress) (func(), error) {
		look, err := palette.Find(nameOrPath)
		return func() {
			p.Edit("Look: "+look.Name, func(d *stack.Document) {
				d.Styling.Look = look
				d.Styling.Shown = true
			})
			p.ShowPanel(shell.LookPanel)
		}, err
	})
}

func (p *panel) open() {
	p.Files.Choose(editor.Request{
		Title: "Open a look or one of its pictures", Kind: "Looks", Extensions: []string{palette.Extension, ".png"},
	}, p.load)
}

func (p *panel) save() {
	look := p.Document().Styling.Look
	p.ChooseNew("Save the look and its pictures", "Look", library.FileName(look.Name)+palette.Extension, func(path string) {
		p.Jobs.StartWriting("Saving the look", func(context.Context, stack.Progress) (func(), error) {
			return func() { p.Messages.Success("Saved the look and its three pictures as " + path) }, palette.Save(path, look)
		})
	})
}

func (p *panel) export() {
	exact := p.Exact(p.Document().WithoutSolo())
	look := p.Document().Styling.Look
	p.ChooseNew("Export the model, baked for its look", "glTF binary", library.FileName(p.Document().Name)+".glb", func(path string) {
		p.Jobs.StartWriting("Baking for the look", func(ctx context.Context, _ stack.Progress) (func(), error) {
			texels, err := exact(ctx)
			if err != nil {
				return nil, err
			}
			return func() { p.Messages.Success("Exported " + path) }, palette.SaveModel(ctx, path, texels, look)
		})
	})
}
