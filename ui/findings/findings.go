// Package findings keeps checking the document, and shows what it finds: as a
// list, and as the validation view with its legend.
package findings

import (
	"context"

	"patina/stack"
	"patina/stack/check"
	"patina/textures"
	"patina/ui/editor"
	"patina/ui/shell"
	"patina/viewport"
)

const title = "Findings"

// question is what one run of the checker is asked.
type question struct {
	composite *stack.Composite
	withMarks bool
}

type findings struct {
	*shell.Shell
	// checker belongs to the job while that runs.
	checker *check.Checker
	job     *editor.Job
	asked   question

	// list is nil until the open document has been checked.
	list  []check.Finding
	marks map[stack.SheetID]*textures.Tiled
}

// Install adds the panel, the validation view and its legend.
func Install(s *shell.Shell) {
	f := &findings{Shell: s}
	s.AddPanel(shell.Panel{ID: shell.FindingsPanel, Title: title, Dock: shell.LowerLeft, Draw: f.drawPanel})
	s.Actions.Add(editor.Action{Label: "Validation", Menu: editor.ViewMenu, Keys: []string{"Shift+V"}, Run: f.toggleView, Checked: f.viewing})
	s.View.AddSceneHook(func(scene *viewport.Scene) {
		if scene.View.Mode == viewport.Validation {
			scene.Findings = f.marks
		}
	})
	s.View.AddToBar(f.drawCount)
	s.View.AddOverlay(f.drawLegend)
	s.OnOpen(func() { f.checker, f.asked, f.list, f.marks = new(check.Checker), question{}, nil, nil })
	s.OnFrame(f.keepUp)
}

func (f *findings) viewing() bool { return f.View.Scene.View.Mode == viewport.Validation }

func (f *findings) toggleView() {
	if f.viewing() {
		f.View.Show(viewport.View{})
		return
	}
	f.View.Show(viewport.View{Mode: viewport.Validation})
	f.ShowPanel(shell.FindingsPanel)
}

// keepUp checks the newest composite. It follows a drag only while the marks are in sight.
func (f *findings) keepUp() {
	next := question{f.Composite(), f.viewing()}
	if f.job.Running() || next == f.asked || next.composite == nil || !next.withMarks && (next.composite.Coarse || f.UI.Held()) {
		return
	}
	checker := f.checker
	f.asked = next
	f.job = f.Jobs.StartHidden("Checking the surfaces", func(context.Context, stack.Progress) (func(), error) {
		list := checker.Findings(next.composite)
		var marks map[stack.SheetID]*textures.Tiled
		if next.withMarks {
			marks = checker.Marks(next.composite)
		}
		return func() { f.list, f.marks = list, marks }, nil
	})
}
