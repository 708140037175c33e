package exporting

import (
	"cmp"
	"path/filepath"
	"slices"

	"golang.org/x/exp/shiny/materialdesign/icons"

	"patina/stack/export"
	"patina/stack/export/targets"
	"patina/ui/editor"
	"patina/ui/kit"
	"patina/ui/shell"
)

type dialog struct {
	*exporter
	targets  []export.Target
	finished bool
}

func (e *exporter) showDialog() {
	d := &dialog{exporter: e, targets: targets.All()}
	e.ShowDialog(shell.Dialog{Title: "Export", Width: 720, Height: 640, Draw: d.draw})
}

// target falls back on the first, since a remembered packing may have been deleted.
func (d *dialog) target() export.Target {
	i := slices.IndexFunc(d.targets, func(t export.Target) bool { return t.Name == d.ExportOptions.Target })
	return d.targets[max(i, 0)]
}

// dir is the chosen target's folder, or empty if it has none yet.
func (d *dialog) dir() string { return d.dirs[d.target().Name] }

// request leaves out the choices that the target does not show, which would otherwise get a note.
func (d *dialog) request() request {
	target := d.target()
	options, _ := target.Accept(d.ExportOptions)
	options.Target = target.Name
	return request{dir: d.dir(), options: options}
}

func (d *dialog) draw(body kit.Box) (done bool) {
	footer := body.Footer()
	body = body.Disabled(d.job.Running())
	body.Left(170).Scroll("targets", d.drawTargets)
	body.Left(1).Fill(kit.Line)
	// Other targets' engines compress their maps themselves, in ways that we cannot know.
	if slices.Contains(d.target().Options, export.Quality) {
		d.drawEstimate(body.Bottom(estimateHeight))
	}
	body.Form("options", d.optionRows)

	if d.job.Running() {
		if footer.Waiting(d.job.Done()) {
			d.job.Cancel()
		}
		return false
	}
	label := "Export now"
	if d.dir() == "" {
		label = "Export to…"
	}
	if footer.Answer(kit.Button{Label: label, Primary: true}) {
		d.begin()
	}
	closed := footer.Answer(kit.Button{Label: "Close"})
	footer.Text(kit.Caption, "Ctrl+E repeats the last export.")
	return closed || d.finished
}

func (d *dialog) drawTargets(list *kit.Box) {
	list.Top(2 * kit.Gap)
	for _, t := range d.targets {
		row := list.Top(28).Inset(2*kit.Gap, 0)
		if row.Item(t.Label, "", t.Name == d.target().Name).Clicked {
			d.ExportOptions.Target = t.Name
		}
		row.Inset(2*kit.Gap, 0).Text(kit.Body, t.Label)
	}
}

func (d *dialog) optionRows(f *kit.Form) {
	t := d.target()
	o := &d.ExportOptions
	f.Row(kit.Row).Text(kit.Strong, t.Label)
	f.Paragraph(kit.Dim, t.Tip)
	f.Space(2 * kit.Gap)
	d.folderRow(f)
	for _, option := range export.AllOptions {
		if t.Takes(option, *o) {
			optionRow(f, option, t, o)
		}
		if option == export.MemoryBudget {
			d.choiceRows(f)
		}
	}
}

func (d *dialog) folderRow(f *kit.Form) {
	button := kit.Button{Label: "Choose…", Icon: icons.FileFolderOpen}
	if dir := d.dir(); dir != "" {
		button.Label = filepath.Join(filepath.Base(filepath.Dir(dir)), filepath.Base(dir))
		button.Tip = dir
	}
	if f.Labelled("Folder", "An earlier export there is replaced. Patina asks before it replaces anything else.").Button(button) {
		d.chooseFolder(func() {})
	}
}

func (d *dialog) chooseFolder(then func()) {
	target := d.target().Name
	start := cmp.Or(d.dir(), d.last.dir)
	d.Files.Choose(editor.Request{Want: editor.Folder, Title: "Export into a folder", Start: start}, func(dir string) {
		d.dirs[target] = dir
		then()
	})
}

func (d *dialog) begin() {
	if d.dir() == "" {
		d.chooseFolder(d.begin)
		return
	}
	d.start(d.request(), func() { d.finished = true })
}
