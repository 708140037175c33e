// Package exporting is the Export dialog, and the key that repeats the last export.
package exporting

import (
	"context"
	"errors"

	"golang.org/x/exp/shiny/materialdesign/icons"

	"patina/stack"
	"patina/stack/export"
	"patina/stack/export/targets"
	"patina/stack/safefile"
	"patina/ui/editor"
	"patina/ui/shell"
)

const menuGroup = 50

// request is one export: what Ctrl+E repeats.
type request struct {
	dir     string
	options export.Options
	// force is the user's leave to replace what is in the way, which Ctrl+E does not repeat.
	force bool
}

// write finds the target anew, since a packing may have been edited after the last export.
func (r request) write(ctx context.Context, doc *stack.Document, shown *stack.Composite, progress stack.Progress) (*export.Report, error) {
	target, err := targets.For(r.options)
	if err != nil {
		return nil, err
	}
	guard := safefile.Guard{Force: r.force, KeepOthers: true}
	return target.Export(ctx, export.Request{Document: doc, Shown: shown, Dir: r.dir, Options: r.options, Guard: guard}, progress)
}

type exporter struct {
	*shell.Shell
	// dirs holds each target's folder, since no two engines share one.
	dirs map[string]string
	// last is the open document's last export, if it has had one.
	last     request
	job      *editor.Job
	estimate *editor.Derived[estimateKey, estimate]
}

// Install adds the dialog and Ctrl+E to the File menu.
func Install(s *shell.Shell) {
	e := &exporter{Shell: s, dirs: map[string]string{}, estimate: editor.Derive(s.Session, "Estimating the export", estimateMemory)}
	e.estimate.Abandon = editor.Always[estimateKey]
	s.Prefs.Remember("export", &s.ExportOptions)
	// Another document's files must not land on this one's, and its sizes are its own.
	s.OnOpen(func() {
		clear(e.dirs)
		e.last = request{}
		s.ExportOptions.MaterialSide, s.ExportOptions.ObjectSide = 0, 0
	})
	s.Actions.Add(
		editor.Action{
			ID:    editor.ExportAction,
			Label: "Export", Menu: editor.FileMenu, Group: menuGroup, Keys: []string{"Ctrl+E"}, Icon: icons.FileFileUpload,
			Run: e.repeat, Enabled: func() bool { return !e.job.Running() },
		},
		editor.Action{Label: "Export as…", Menu: editor.FileMenu, Group: menuGroup, Keys: []string{"Ctrl+Shift+E"}, Run: e.showDialog},
	)
}

func (e *exporter) repeat() {
	if e.last.dir == "" {
		e.showDialog()
	} else {
		e.start(e.last, func() {})
	}
}

func (e *exporter) start(r request, succeeded func()) {
	doc := e.Document()
	shown := e.Composite()
	history := e.History
	e.last = r
	e.last.force = false
	e.job = e.Jobs.StartWriting("Exporting", func(ctx context.Context, progress stack.Progress) (func(), error) {
		report, err := r.write(ctx, doc, shown, progress)
		if refusal, refused := errors.AsType[*safefile.Refusal](err); refused {
			return func() { e.askToReplace(history, refusal, r, succeeded) }, nil
		}
		return func() {
			e.Messages.Success("Exported " + report.Summary(r.dir))
			e.Messages.Info(report.Notes...)
			succeeded()
		}, err
	})
}

func (e *exporter) askToReplace(history *stack.History, refusal *safefile.Refusal, r request, succeeded func()) {
	if history != e.History { // another document is open now
		e.Messages.Warn("Nothing was exported. " + refusal.Cause() + ".")
		return
	}
	r.force = true
	e.Ask("Replace what is there?", refusal.Cause()+". Nothing has been written yet.",
		shell.Answer{Label: "Cancel"},
		shell.Answer{Label: "Replace", Run: func() { e.start(r, succeeded) }})
}
