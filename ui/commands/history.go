// Package commands is undo and redo with their list, the command palette, the list of shortcuts and the log.
package commands

import (
	"golang.org/x/exp/shiny/materialdesign/icons"

	"patina/ui/editor"
	"patina/ui/kit"
	"patina/ui/shell"
)

// Install adds them all.
func Install(s *shell.Shell) {
	s.Actions.AddChanging(func() []editor.Action {
		return []editor.Action{
			step(s, editor.UndoAction, "Undo", -1, icons.ContentUndo, "Ctrl+Z"),
			step(s, editor.RedoAction, "Redo", 1, icons.ContentRedo, "Ctrl+Shift+Z", "Ctrl+Y"),
		}
	})
	s.Actions.Add(
		editor.Action{
			ID:    editor.FindCommandAction,
			Label: "Find a command…", Menu: editor.HelpMenu, Keys: []string{"Ctrl+K", "Ctrl+Shift+P", "F3"}, Icon: icons.ActionSearch,
			Anytime: true, Types: true, Run: func() { showPalette(s) },
		},
		editor.Action{
			Label: "Keys and mouse…", Menu: editor.HelpMenu, Keys: []string{"F1"}, Icon: icons.HardwareKeyboard,
			Anytime: true, Run: func() { showShortcuts(s) },
		},
	)
	s.Actions.Add(editor.Action{Label: "Log…", Menu: editor.HelpMenu, Group: 10, Anytime: true, Run: func() { showLog(s) }})
	s.AddPanel(shell.Panel{ID: shell.HistoryPanel, Title: "History", Dock: shell.LowerLeft, Draw: func(b kit.Box) { drawHistory(s, b) }})
}

// step is the action that moves through the history, named after the edit that it crosses.
func step(s *shell.Shell, id editor.ActionID, verb string, by int, icon []byte, keys ...string) editor.Action {
	a := editor.Action{ID: id, Label: verb, Menu: editor.EditMenu, Keys: keys, Icon: icon, Enabled: func() bool { return false }}
	if s.History == nil {
		return a
	}
	if steps, at := s.History.Steps(); at+by >= 0 && at+by < len(steps) {
		a.Label += ": " + steps[max(at, at+by)].Label
		a.Enabled = nil
		a.Run = func() { s.Go(at + by) }
	}
	return a
}

func drawHistory(s *shell.Shell, b kit.Box) {
	steps, current := s.History.Steps()
	revealed := kit.State[int](b, "revealed")
	b.Inset(kit.Gap, kit.Gap).Scroll("steps", func(list *kit.Box) {
		for i, step := range steps {
			row := list.Top(kit.Row).Scope(i)
			style := kit.Body
			if i == current && i != *revealed {
				*revealed = i
				row.Reveal()
			}
			if row.Item(step.Label, "", i == current).Clicked {
				s.Go(i)
			}
			if i > current {
				style = style.In(kit.InkFaint)
			}
			row.Inset(2*kit.Gap, 0).Text(style, step.Label)
		}
	})
}
