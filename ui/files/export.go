package files

import (
	"context"
	"fmt"
	"strings"

	"golang.org/x/exp/shiny/materialdesign/icons"

	"patina/stack"
	"patina/stack/export"
	"patina/ui/editor"
	"patina/ui/shell"
)

const exportGroup = 50

// installExport adds exporting to a folder. Ctrl+E repeats the open document's last export.
func installExport(s *shell.Shell) {
	var again func()
	s.OnOpen(func() { again = nil })
	ask := func(options export.Options) {
		s.Choose(editor.Request{Want: editor.Folder, Title: "Export the stack into a folder"}, func(dir string) {
			again = func() { startExport(s, dir, options) }
			again()
		})
	}
	s.Actions.Add(
		editor.Action{Label: "Export", Menu: editor.FileMenu, Group: exportGroup, Keys: []string{"Ctrl+E"}, Icon: icons.FileFileUpload, Run: func() {
			if again == nil {
				ask(export.Options{})
			} else {
				again()
			}
		}},
		editor.Action{Label: "Export as DDS…", Menu: editor.FileMenu, Group: exportGroup, Run: func() { ask(export.Options{}) }},
		editor.Action{Label: "Export as PNG…", Menu: editor.FileMenu, Group: exportGroup, Run: func() { ask(export.Options{Target: "png"}) }},
	)
}

func startExport(s *shell.Shell, dir string, options export.Options) {
	doc := s.Document()
	s.StartLasting("Exporting", func(ctx context.Context, progress stack.Progress) (func(), error) {
		report, err := export.Write(ctx, doc, dir, options, progress)
		return func() {
			s.Say(strings.Join(append([]string{fmt.Sprintf("Exported %d files to %s", len(report.Files), dir)}, report.Notes...), "\n"))
		}, err
	})
}
