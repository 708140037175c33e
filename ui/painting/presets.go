package painting

import (
	"cmp"
	"context"
	"image"
	"slices"
	"strings"

	gio "gioui.org/op/paint"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"patina/materials"
	"patina/stack"
	"patina/stack/paint"
	"patina/ui/editor"
	"patina/ui/kit"
	"patina/ui/shell"
)

const previewHeight = 2 * kit.Row

type presets struct {
	// own are the artist's, which are kept with the preferences.
	own []paint.Preset
	// current is what the brush in hand began as. It says where its stamp came from.
	current paint.Preset
	loading *editor.Job
	preview *editor.Derived[previewKey, gio.ImageOp]
}

type previewKey struct {
	brush paint.Brush
	size  image.Point
}

func (p *painting) installPresets() {
	p.presets.current = paint.Presets[0]
	p.Prefs.Remember("brushes", &p.presets.own)
	p.presets.preview = editor.Derive(p.Session, "Drawing the brush", drawPreview)
}

func drawPreview(_ context.Context, k previewKey, _ stack.Progress) (gio.ImageOp, error) {
	return gio.NewImageOp(k.brush.Preview(k.size, materials.Grey(0.8))), nil
}

func (p *painting) presetRows(f *kit.Form) {
	row := f.Labelled("Preset", "A whole brush: its stamp, spacing, jitter and how it takes pressure.")
	current := p.presets.current
	isCurrent := func(other paint.Preset) bool { return other.Name == current.Name }
	if slices.ContainsFunc(p.presets.own, isCurrent) {
		if row.Right(kit.Row).Button(kit.Button{Icon: icons.ActionDelete, Tip: "Delete this preset", Flat: true}) {
			p.presets.own = slices.DeleteFunc(p.presets.own, isCurrent)
			p.presets.current.Name = ""
			p.Prefs.Save()
		}
	}
	if row.Right(kit.Row).Button(kit.Button{Icon: icons.ContentSave, Tip: "Save this brush as a preset", Flat: true}) {
		p.askPresetName()
	}
	row.Right(kit.Gap)
	button := kit.Button{Label: cmp.Or(current.Name, "Unsaved"), Icon: icons.NavigationArrowDropDown}
	row.MenuButton(button, func() (items []kit.MenuItem) {
		for _, preset := range slices.Concat(paint.Presets, p.presets.own) {
			items = append(items, kit.MenuItem{Label: preset.Name, Checked: isCurrent(preset), Run: func() { p.usePreset(preset) }})
		}
		return items
	})

	well := f.Row(previewHeight)
	well.Round(kit.Well)
	brush := p.brush
	brush.Size *= well.Gtx.Metric.PxPerDp
	if !well.Rect.Empty() {
		p.presets.preview.Want(previewKey{brush, well.Rect.Size()})
		well.Image(p.presets.preview.Latest())
	}
}

func (p *painting) usePreset(preset paint.Preset) {
	if p.presets.loading.Running() {
		p.presets.loading.Cancel()
	}
	p.presets.loading = p.Jobs.Start("Preparing the brush", func(context.Context, stack.Progress) (func(), error) {
		brush, err := preset.Load()
		return func() {
			p.brush = brush
			p.brush.Size = min(max(brush.Size, smallest), largest) // preferences may be edited by hand
			p.presets.current = preset
		}, err
	})
}

func (p *painting) askPresetName() {
	name := "My " + strings.ToLower(cmp.Or(p.presets.current.Name, "brush"))
	named := func(name string) func(paint.Preset) bool {
		return func(other paint.Preset) bool { return strings.EqualFold(other.Name, strings.TrimSpace(name)) }
	}
	if slices.ContainsFunc(p.presets.own, named(p.presets.current.Name)) {
		name = p.presets.current.Name
	}
	opening := true
	p.ShowDialog(shell.Dialog{Title: "Save the brush", Width: 380, Height: 160, Draw: func(body kit.Box) (done bool) {
		footer := body.Footer()
		entered := false
		body.Form("preset", func(f *kit.Form) {
			f.Labelled("Name", "").Field(kit.Field{Name: "Preset name", Live: true, Focus: opening, Entered: &entered}, &name)
		})
		opening = false
		save := kit.Button{Label: "Save", Primary: true}
		if slices.ContainsFunc(p.presets.own, named(name)) {
			save.Label = "Replace"
		}
		builtIn := slices.ContainsFunc(paint.Presets, named(name))
		save.Disabled = builtIn || strings.TrimSpace(name) == ""
		if footer.Answer(save) || entered && !save.Disabled {
			preset := p.presets.current
			preset.Name = strings.TrimSpace(name)
			preset.Brush = p.brush
			preset.Brush.Stamp = nil
			p.presets.own = append(slices.DeleteFunc(p.presets.own, named(name)), preset)
			p.presets.current = preset
			p.Prefs.Save()
			return true
		}
		done = footer.Answer(kit.Button{Label: "Cancel"})
		if builtIn {
			footer.Text(kit.Caption, "A built-in brush has that name.")
		}
		return done
	}})
}
