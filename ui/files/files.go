// Package files is the File menu: opening, saving, recent files and recovery.
package files

import (
	"path/filepath"

	"golang.org/x/exp/shiny/materialdesign/icons"

	"patina/stack/samples"
	"patina/ui/editor"
	"patina/ui/shell"
)

// The menu's groups. Those between are free for importing and exporting.
const (
	openGroup    = 0
	saveGroup    = 10
	samplesGroup = 70
	recentGroup  = 80
	quitGroup    = 90
)

// Install adds the menu, and offers any work left by a window that did not close.
func Install(s *shell.Shell) {
	choose := func(request editor.Request) func() { return func() { s.Files.Choose(request, s.OpenSource) } }
	s.Actions.Add(
		editor.Action{
			Label: "Open…", Menu: editor.FileMenu, Group: openGroup, Keys: []string{"Ctrl+O"}, Icon: icons.FileFolderOpen, Anytime: true,
			Run: choose(editor.Request{Title: "Open a project or a model"}),
		},
		editor.Action{
			Label: "Open a folder…", Menu: editor.FileMenu, Group: openGroup, Keys: []string{"Ctrl+Shift+O"}, Anytime: true,
			Run: choose(editor.Request{Want: editor.Folder, Title: "Open an exported stack or a folder of textures"}),
		},
		editor.Action{
			Label: "Save", Menu: editor.FileMenu, Group: saveGroup, Keys: []string{"Ctrl+S"}, Icon: icons.ContentSave,
			Run: func() { s.SaveProject(nil) },
		},
		editor.Action{
			Label: "Save as…", Menu: editor.FileMenu, Group: saveGroup, Keys: []string{"Ctrl+Shift+S"},
			Run: func() { s.SaveProjectAs(nil) },
		},
		editor.Action{Label: "Quit", Menu: editor.FileMenu, Group: quitGroup, Keys: []string{"Ctrl+Q"}, Anytime: true, Run: s.Quit},
	)
	for _, name := range samples.Names {
		a := opener(s, "New from the "+name, name, samplesGroup)
		if name == "ball" {
			a.Keys = []string{"Ctrl+N"}
		}
		s.Actions.Add(a)
	}
	s.Actions.AddChanging(func() (recent []editor.Action) {
		for _, path := range s.Files.Recent {
			a := opener(s, filepath.Join(filepath.Base(filepath.Dir(path)), filepath.Base(path)), path, recentGroup)
			a.Icon = icons.ActionHistory
			recent = append(recent, a)
		}
		return recent
	})
	s.Actions.Add(editor.Action{
		Label: "Recover unsaved work…", Menu: editor.FileMenu, Group: openGroup, Anytime: true,
		Run: func() {
			if !offerRecovery(s) {
				s.Messages.Info("No window has left any unsaved work.")
			}
		},
	})
	offerRecovery(s)
}

func opener(s *shell.Shell, label, source string, group int) editor.Action {
	return editor.Action{Label: label, Menu: editor.FileMenu, Group: group, Anytime: true, Run: func() { s.OpenSource(source) }}
}
