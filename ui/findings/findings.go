// Package findings keeps checking the document, and shows what it finds: as a
// list, and as the validation view with its legend.
package findings

import (
	"context"

	"patina/stack"
	"patina/stack/check"
	"patina/ui/editor"
	"patina/ui/shell"
	"patina/viewport"
)

const title = "Findings"

type findings struct {
	*shell.Shell
	// checking has no list until the open document has been checked.
	checking *editor.Derived[*stack.Composite, []check.Finding]
}

// Install adds the panel, the validation view and its legend.
func Install(s *shell.Shell) {
	f := &findings{Shell: s, checking: editor.DeriveWithCache(s.Session, "Checking the surfaces", checkSurfaces)}
	f.checking.Keep = true
	s.AddPanel(shell.Panel{ID: shell.FindingsPanel, Title: title, Dock: shell.LowerLeft, Draw: f.drawPanel})
	s.Actions.Add(editor.Action{
		Label: "Validation", Menu: editor.ViewMenu, Keys: []string{"Shift+V"}, Run: f.toggleView, Checked: f.viewing,
	})
	s.View.AddToBar(f.drawCount)
	s.View.AddOverlay(f.drawLegend)
	s.OnFrame(f.keepUp)
}

func (f *findings) viewing() bool { return f.View.State.View.Mode == viewport.Validation }

func (f *findings) toggleView() {
	if f.viewing() {
		f.View.State.Show(viewport.View{})
		return
	}
	f.View.State.Show(viewport.View{Mode: viewport.Validation})
	f.ShowPanel(shell.FindingsPanel)
}

// keepUp checks the newest composite. It follows a drag only in the validation view.
func (f *findings) keepUp() {
	composite := f.Composite()
	if composite == nil {
		return
	}
	if f.viewing() || !composite.Coarse && !f.UI.Held() {
		f.checking.Want(composite)
	}
}

func checkSurfaces(_ context.Context, checker *check.Checker, c *stack.Composite, _ stack.Progress) ([]check.Finding, error) {
	return checker.Findings(c), nil
}
