package layering

import (
	"context"
	"fmt"
	"slices"

	"patina/materials"
	"patina/materials/layers"
	"patina/materials/library"
	"patina/stack"
	"patina/stack/bake"
	"patina/ui/browser"
	"patina/ui/editor"
	"patina/ui/kit"
	"patina/ui/shell"
	"patina/ui/unique"
)

// chooseCodes asks for a colour ID picture, and hands on a source of its commonest code.
func (l *layering) chooseCodes(chosen func(layers.Source)) {
	l.Files.ChoosePicture("Choose a picture of flat colour codes", func(p *layers.Picture) {
		l.findCodes(func(context.Context) *layers.Picture { return p }, chosen)
	})
}

func (l *layering) findCodes(picture func(context.Context) *layers.Picture, found func(layers.Source)) {
	l.Jobs.Start("Finding colour codes", func(ctx context.Context, _ stack.Progress) (func(), error) {
		p := picture(ctx)
		codes := layers.FindCodes(p.Image)
		if codes == nil {
			return nil, fmt.Errorf("%s: a colour ID picture is painted in up to %d flat colours, and this one is not",
				p.Name, layers.MaxCodes)
		}
		return func() { found(layers.Source{Picture: p, Codes: codes}) }, nil
	})
}

func (l *layering) hasBakedID() bool { return l.hasLayer() && bake.HasID(l.Document(), l.sheetID()) }

// addBakedIDMask picks a colour of the ID map that was baked from a high-poly.
func (l *layering) addBakedIDMask() {
	layer := l.layerUID()
	unique.Require(l.Shell, l.sheetID(), "A mask from the baked ID", func() {
		doc := l.Document()
		sheet := l.sheetID()
		l.findCodes(
			func(ctx context.Context) *layers.Picture { return bake.IDPicture(ctx, doc, sheet) },
			func(ids layers.Source) { l.addMask(layer, layers.NewMask("Baked ID", ids)) })
	})
}

func codeRows(f *kit.Form, s *layers.Source) {
	f.Paragraph(kit.Caption, "Shows where "+s.Picture.Name+" has this colour:")
	const columns = 8
	for first := 0; first < len(s.Codes); first += columns {
		for i, cell := range f.Row(kit.Row+kit.Gap).Columns(columns, kit.Gap)[:min(columns, len(s.Codes)-first)] {
			code := s.Codes[first+i]
			if f.Note("Colour code", cell.Item(code.Hex(), code.Hex(), s.Code == first+i).Clicked) {
				s.Code = first + i
			}
			cell.Inset(kit.Gap, kit.Gap).Round(kit.Swatch(code))
		}
	}
}

// assignByColour gives each code of a picture a library material, as a masked layer.
func (l *layering) assignByColour() {
	l.chooseCodes(func(ids layers.Source) {
		assigned := make([]*library.Material, len(ids.Codes))
		l.ShowDialog(shell.Dialog{Title: "Materials by colour ID", Width: 420, Height: 440, Draw: func(body kit.Box) bool {
			footer := body.Footer()
			body.Form("codes", func(f *kit.Form) {
				f.Paragraph(kit.Dim, "Give each colour of "+ids.Picture.Name+" a material. Each becomes a layer.")
				for i, code := range ids.Codes {
					l.drawAssignment(f.Row(kit.Row+2).Scope(i), code, &assigned[i])
				}
			})
			none := !slices.ContainsFunc(assigned, func(m *library.Material) bool { return m != nil })
			add := footer.Answer(kit.Button{Label: "Add layers", Primary: true, Disabled: none})
			if add {
				l.addByColour(ids, assigned)
			}
			return footer.Answer(kit.Button{Label: "Cancel"}) || add
		}})
	})
}

func (l *layering) drawAssignment(row kit.Box, code materials.RGB, assigned **library.Material) {
	row.Left(48).Round(kit.Swatch(code))
	row.Left(2 * kit.Gap)
	row.Left(64).Text(kit.Dim, code.Hex())
	label := "Leave as it is"
	if *assigned != nil {
		label = (*assigned).Name
	}
	if row.Button(kit.Button{Label: label, Tip: "Choose this colour's material"}) {
		browser.Choose(l.Shell, func(m *library.Material) { *assigned = m })
	}
}

func (l *layering) addByColour(ids layers.Source, assigned []*library.Material) {
	l.Selection.Set = materials.MaterialUV
	l.Edit("Materials by colour ID", func(d *stack.Document) { d.AddByColour(l.sheetID().Index, ids, assigned) })
	l.show(len(l.Document().Sheet(l.sheetID()).Layers)-1, editor.NoMask)
}
