package importing

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"golang.org/x/exp/shiny/materialdesign/icons"

	"patina/stack"
	"patina/stack/importers"
	"patina/ui/editor"
	"patina/ui/shell"
)

// followSources reloads source files when other programs save them, and offers to find those that have moved.
func followSources(s *shell.Shell) {
	var (
		watcher  *importers.Watcher
		followed *stack.Document
	)
	s.OnOpen(func() {
		var err error
		opened := s.Context()
		watcher, err = importers.Watch(opened, func(r importers.Reloaded) {
			s.Post(func() {
				if opened.Err() == nil {
					takeReloaded(s, r)
				}
			})
		})
		if err != nil {
			s.Messages.Error(fmt.Errorf("source files will not reload when they change: %w", err))
		}
		if s.Files.Path != "" {
			findMissing(s, func() {})
		}
	})
	s.OnFrame(func() {
		if d := s.Document(); watcher != nil && d != followed {
			followed = d
			watcher.Follow(d)
		}
	})
	s.Actions.Add(editor.Action{
		Label: "Relink moved files…", Menu: editor.FileMenu, Group: menuGroup, Icon: icons.ContentLink,
		Run: func() {
			findMissing(s, func() { s.Messages.Success("Every source file is where it was.") })
		},
	})
}

func takeReloaded(s *shell.Shell, r importers.Reloaded) {
	if r.Err != nil {
		s.Messages.Warn("A source file could not be reloaded, so the project keeps its own copy: " + r.Err.Error())
	} else if r.Edit != nil {
		s.Edit("Reload", r.Edit)
		s.Messages.Info(r.Notes...)
	}
}

func findMissing(s *shell.Shell, none func()) {
	doc := s.Document()
	s.Jobs.Start("Looking for source files", func(context.Context, stack.Progress) (func(), error) {
		missing := importers.Missing(doc)
		if len(missing) == 0 {
			return none, nil
		}
		return func() { offerRelink(s, missing) }, nil
	})
}

func offerRelink(s *shell.Shell, missing []string) {
	what := missing[0] + " has"
	if len(missing) > 1 {
		what = fmt.Sprintf("%s and %d more have", missing[0], len(missing)-1)
	}
	name := filepath.Base(missing[0])
	s.Ask("Relink moved files?",
		what+" been moved or deleted. The project holds its own copy, so nothing is lost. "+
			"Relinking makes later changes to the file show here again.",
		shell.Answer{Label: "Find it…", Run: func() {
			request := editor.Request{Title: "Where is " + name + " now?", Kind: name, Extensions: strings.Fields(filepath.Ext(name))}
			s.Files.Choose(request, func(found string) { relink(s, missing[0], found) })
		}},
		shell.Answer{Label: "Not now"})
}

func relink(s *shell.Shell, source, found string) {
	doc := s.Document()
	s.Jobs.Start("Relinking", func(ctx context.Context, _ stack.Progress) (func(), error) {
		edit, notes, err := importers.Relink(ctx, doc, source, found)
		return func() {
			if edit != nil {
				s.Edit("Relink", edit)
			}
			s.Messages.Info(notes...)
			findMissing(s, func() {})
		}, err
	})
}
