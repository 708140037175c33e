package exporting

import (
	"fmt"
	"path/filepath"
	"slices"

	"golang.org/x/exp/shiny/materialdesign/icons"

	"patina/presets"
	"patina/stack/export"
	"patina/stack/manifest"
	"patina/textures/dxt"
	"patina/ui/editor"
	"patina/ui/kit"
	"patina/ui/shell"
)

type dialog struct {
	*exporter
	targets  []export.Target
	estimate estimate
	finished bool
}

func (e *exporter) showDialog() {
	d := &dialog{exporter: e, targets: export.Targets()}
	e.ShowDialog(shell.Dialog{Title: "Export", Width: 720, Height: 520, Draw: d.draw})
}

// target falls back on the first, since a remembered packing may have been deleted.
func (d *dialog) target() export.Target {
	return d.targets[max(slices.IndexFunc(d.targets, func(t export.Target) bool { return t.Name == d.ExportOptions.Target }), 0)]
}

// request leaves out the choices that the target does not show, which would otherwise act unseen.
func (d *dialog) request() request {
	r, t := request{d.dir, d.ExportOptions}, d.target()
	r.options.Target = t.Name
	if !t.Native {
		r.options.Normals, r.options.GreenDown, r.options.Flatten = manifest.PNG, false, false
	}
	if t.OneCondition {
		r.options.MaterialSide = 0
	}
	return r
}

func (d *dialog) draw(body kit.Box) (done bool) {
	footer := body.Footer()
	body = body.Disabled(d.job.Running())
	body.Left(170).Scroll("targets", d.drawTargets)
	body.Left(1).Fill(kit.Line)
	// Other targets' engines compress their maps themselves, in ways that we cannot know.
	if t := d.target(); t.Native || t.Compressed {
		d.estimate.update(d.Composite(), d.request().options)
		d.estimate.draw(body.Bottom(estimateHeight))
	}
	body.Form("options", d.optionRows)

	if d.job.Running() {
		if footer.Waiting(d.job.Done()) {
			d.job.Cancel()
		}
		return false
	}
	label := "Export now"
	if d.dir == "" {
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
	t, o := d.target(), &d.ExportOptions
	f.Row(kit.Row).Text(kit.Strong, t.Label)
	f.Paragraph(kit.Dim, t.Tip)
	f.Space(2 * kit.Gap)
	d.folderRow(f)
	if t.OneCondition {
		states := []presets.State{presets.Peak, presets.Declining, presets.Decayed, presets.Dead}
		kit.Choose(f, "Condition", "The state that is baked into the maps.", states, nil, &o.Condition)
	} else {
		kit.Choose(f, "Material size", "The longer side of albedo, optics, colormap and relief.", sides, sideName, &o.MaterialSide)
	}
	if t.MetalRough {
		kit.Choose(f, "Baked size", "The longer side of the maps that lie on the object UVs.", sides, sideName, &o.ObjectSide)
	} else {
		kit.Choose(f, "Object size", "The longer side of forms, light and zones.", sides, sideName, &o.ObjectSide)
	}
	if t.Compressed || t.Native && o.Normals.DropsHeight() {
		kit.Choose(f, "Quality", "How hard the compressor searches. The files are the same size either way.",
			[]dxt.Quality{dxt.Fast, dxt.Normal, dxt.Best}, nil, &o.Quality)
	}
	if t.Compressed {
		f.Toggle("Dither", "Trades the bands in smooth gradients for a fine grain.", &o.Dither)
	}
	if t.Native {
		normalRows(f, o)
	}
}

var sides = []int{0, 128, 256, 512, 1024, 2048, 4096, 8192}

func sideName(side int) string {
	if side == 0 {
		return "As in the project"
	}
	return fmt.Sprint(side)
}

func normalRows(f *kit.Form, o *export.Options) {
	formats := []manifest.NormalFormat{manifest.PNG, manifest.BestFit, manifest.DXT5nm, manifest.BC5}
	kit.Choose(f, "Normals", "PNG is exact, and best fit is finer still in the same room. DXT5nm and BC5 take a quarter of it.", formats,
		func(format manifest.NormalFormat) string {
			return [...]string{"PNG", "Best-fit PNG", "DXT5nm", "BC5"}[format]
		}, &o.Normals)
	kit.Choose(f, "Green", "Which way your engine expects a normal map's green to point.", []bool{false, true},
		func(down bool) string { return map[bool]string{false: "Up (OpenGL)", true: "Down (DirectX)"}[down] }, &o.GreenDown)
	f.Toggle("Flatten relief", "Resamples tiling bumps into forms and zones, for an engine that takes exactly five textures.", &o.Flatten)
	if o.Normals.DropsHeight() {
		f.Paragraph(kit.Dim.In(kit.Warning), "This format has no room for Height, so it is written beside forms as height.png.")
	}
}

func (d *dialog) folderRow(f *kit.Form) {
	button := kit.Button{Label: "Choose…", Icon: icons.FileFolderOpen}
	if dir := d.dir; dir != "" {
		button.Label, button.Tip = filepath.Join(filepath.Base(filepath.Dir(dir)), filepath.Base(dir)), dir
	}
	if f.Labelled("Folder", "Files of the same names there are replaced, all at once or not at all.").Button(button) {
		d.chooseFolder(func() {})
	}
}

func (d *dialog) chooseFolder(then func()) {
	d.Files.Choose(editor.Request{Want: editor.Folder, Title: "Export into a folder", Start: d.dir}, func(dir string) {
		d.dir = dir
		then()
	})
}

func (d *dialog) begin() {
	if d.dir == "" {
		d.chooseFolder(d.begin)
		return
	}
	d.start(d.request(), func() { d.finished = true })
}
