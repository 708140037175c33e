package importing

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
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
			findChanged(s)
		}
	})
	s.OnFrame(func() {
		if d := s.Document(); watcher != nil && d != followed {
			followed = d
			watcher.Follow(d)
		}
	})
	s.Actions.Add(editor.Action{
		Label: "Reload source files", Menu: editor.FileMenu, Group: menuGroup, Keys: []string{"Ctrl+R"}, Icon: icons.NavigationRefresh,
		Run: func() { reload(s, presentSources) },
	}, editor.Action{
		Label: "Relink moved files…", Menu: editor.FileMenu, Group: menuGroup, Icon: icons.ContentLink,
		Run: func() {
			findMissing(s, func() { s.Messages.Success("Every source file is where it was.") })
		},
	})
}

func takeReloaded(s *shell.Shell, r importers.Reloaded) {
	switch {
	case r.Err != nil:
		s.Messages.Warn("A source file could not be reloaded, so the project keeps its own copy: " + r.Err.Error())
	case r.From == s.Document():
		s.Commit("Reload", r.To)
		s.Messages.Info(r.Notes...)
	default:
		reload(s, func(*stack.Document) []string { return r.Paths })
	}
}

// reload reads some of the document's files again, as one step to undo.
func reload(s *shell.Shell, files func(*stack.Document) []string) {
	s.Rework("Reload", func(ctx context.Context, doc *stack.Document, _ stack.Progress) (*stack.Document, []string, error) {
		next, notes, err := importers.Reload(ctx, doc, files(doc))
		if next == nil {
			notes = []string{"The source files hold nothing that the project lacks."}
		}
		return next, notes, err
	})
}

func presentSources(doc *stack.Document) []string {
	missing := importers.Missing(doc)
	return slices.DeleteFunc(importers.SourceFiles(doc), func(path string) bool { return slices.Contains(missing, path) })
}

// findChanged looks for the sources that were saved while the project was closed.
func findChanged(s *shell.Shell) {
	doc := s.Document()
	project := s.Files.Path
	s.Jobs.Start("Looking for changed source files", func(ctx context.Context, _ stack.Progress) (func(), error) {
		changed := importers.Changed(ctx, doc, project)
		if len(changed) == 0 {
			return nil, nil
		}
		return func() { s.AfterDialogs(func() { offerReload(s, changed) }) }, nil
	})
}

func offerReload(s *shell.Shell, changed []string) {
	s.Ask("Reload changed files?", listed(changed)+" changed since the project last read it. Reloading keeps your layers and paint.",
		shell.Answer{Label: "Reload", Run: func() { reload(s, func(*stack.Document) []string { return changed }) }},
		shell.Answer{Label: "Not now"})
}

// listed begins a sentence about some files, up to its "has" or "have".
func listed(paths []string) string {
	if len(paths) > 1 {
		return fmt.Sprintf("%s and %d more have", paths[0], len(paths)-1)
	}
	return paths[0] + " has"
}

func findMissing(s *shell.Shell, none func()) {
	doc := s.Document()
	s.Jobs.Start("Looking for source files", func(context.Context, stack.Progress) (func(), error) {
		missing := importers.Missing(doc)
		if len(missing) == 0 {
			return none, nil
		}
		return func() { s.AfterDialogs(func() { offerRelink(s, missing) }) }, nil
	})
}

func offerRelink(s *shell.Shell, missing []string) {
	name := filepath.Base(missing[0])
	s.Ask("Relink moved files?",
		listed(missing)+" been moved or deleted. The project holds its own copy, so nothing is lost. "+
			"Relinking makes later changes to the file show here again.",
		shell.Answer{Label: "Find it…", Run: func() {
			request := editor.Request{Title: "Where is " + name + " now?", Kind: name, Extensions: strings.Fields(filepath.Ext(name))}
			s.Files.Choose(request, func(found string) { relink(s, missing[0], found) })
		}},
		shell.Answer{Label: "Not now"})
}

func relink(s *shell.Shell, source, found string) {
	s.Rework("Relink", func(ctx context.Context, doc *stack.Document, _ stack.Progress) (*stack.Document, []string, error) {
		next, notes, err := importers.Relink(ctx, doc, source, found)
		if err == nil && len(importers.Missing(next)) > 0 {
			notes = append(notes, fmt.Sprintf("%d more source files are missing. Relink again to find them.", len(importers.Missing(next))))
		}
		return next, notes, err
	})
}
