package shell

import (
	"path/filepath"
	"slices"

	"patina/ui/editor"
	"patina/ui/kit"
)

// Title names the open document, with a dot while it has unsaved work.
func (s *Shell) Title() string {
	if s.History == nil {
		return ""
	}
	title := s.Document().Name
	if s.Files.Path != "" {
		title = filepath.Base(s.Files.Path)
	}
	if s.History.Unsaved() {
		title += " •"
	}
	return title
}

// topBarButtons are listed from the right.
var topBarButtons = []struct {
	action editor.ActionID
	button kit.Button
}{
	{editor.ExportAction, kit.Button{Label: "Export", Primary: true}},
	{editor.FindCommandAction, kit.Button{Flat: true}},
	{editor.RedoAction, kit.Button{Flat: true}},
	{editor.UndoAction, kit.Button{Flat: true}},
}

func (s *Shell) drawTopBar(b kit.Box, actions []editor.Action) {
	b.Bottom(1).Fill(kit.Backdrop)
	bar := b.Inset(kit.Margin-kit.Gap, 5)
	drawMark(bar.Left(kit.Row))
	bar.Left(kit.Gap)
	bar.Label(kit.Style{Size: 14, Bold: true, Color: kit.Ink}, "Patina")
	bar.Left(kit.Margin)

	s.drawMenus(&bar, actions)
	for _, shown := range topBarButtons {
		if i := slices.IndexFunc(actions, func(a editor.Action) bool { return a.ID == shown.action }); i >= 0 {
			s.ActionButton(bar.Right(bar.ButtonWidth(shown.button)+2*kit.Gap).Scope(shown.action), actions[i], shown.button)
			bar.Right(kit.Gap)
		}
	}
	title := b.Centered(b.Measure(kit.Dim, s.Title()), b.Height())
	if title.Rect.Min.X < bar.Rect.Min.X {
		title = bar
	}
	title.Text(kit.Dim.Middle(), s.Title())
}

// drawMark is the logo: a bronze disc that has half turned to verdigris.
func drawMark(b kit.Box) {
	disc := b.Centered(16, 16)
	half := disc
	disc.RoundBy(8, kit.Accent)
	half.Left(8).Clip(func(kit.Box) { disc.RoundBy(8, kit.Bronze) })
}

// ActionButton fills a box with a button for an action, which gives it its tip and its state.
func (s *Shell) ActionButton(b kit.Box, a editor.Action, button kit.Button) {
	button.Tip, button.On = a.Label, a.Checked != nil && s.Can(a) && a.Checked()
	if button.Label == "" {
		button.Icon = a.Icon
	}
	if len(a.Keys) > 0 {
		button.Tip += " (" + a.Keys[0] + ")"
	}
	if b.Disabled(!s.Can(a)).Button(button) {
		a.Run()
	}
}

func (s *Shell) drawMenus(bar *kit.Box, actions []editor.Action) {
	var (
		titles []string
		// An action with no label is a divider.
		menus [][]editor.Action
	)
	for i, a := range actions {
		switch {
		case a.Menu == "":
			continue
		case i == 0 || a.Menu != actions[i-1].Menu:
			titles, menus = append(titles, string(a.Menu)), append(menus, nil)
		case a.Group != actions[i-1].Group:
			menus[len(menus)-1] = append(menus[len(menus)-1], editor.Action{})
		}
		menus[len(menus)-1] = append(menus[len(menus)-1], a)
	}
	bar.MenuBar(titles, func(menu int) []kit.MenuItem { return s.MenuItems(menus[menu]) })
}

// MenuItems turns actions into the lines of a menu.
func (s *Shell) MenuItems(actions []editor.Action) []kit.MenuItem {
	items := make([]kit.MenuItem, len(actions))
	for i, a := range actions {
		items[i] = kit.MenuItem{Label: a.Label, Icon: a.Icon, Run: a.Run, Disabled: !s.Can(a)}
		items[i].Checked = a.Checked != nil && s.History != nil && a.Checked()
		if len(a.Keys) > 0 {
			items[i].Shortcut = a.Keys[0]
		}
	}
	return items
}
