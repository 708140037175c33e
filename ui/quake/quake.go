// Package quake is the panel for a Quake model: its skins, and the player's shirt and pants.
package quake

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"patina/assets/mdl"
	"patina/materials"
	"patina/materials/layers"
	"patina/stack"
	"patina/ui/kit"
	"patina/ui/shell"
)

type panel struct {
	*shell.Shell
	// colors are the player's, or nil where the palette has not been found.
	colors []materials.RGB
}

// Install adds the panel, which shows only for a model with Quake skins.
func Install(s *shell.Shell) {
	p := &panel{Shell: s}
	s.AddPanel(shell.Panel{ID: shell.QuakePanel, Title: "Quake", Dock: shell.Right, Draw: p.draw, Shown: p.hasSkins})
	s.OnOpen(p.findPalette)
}

func (p *panel) hasSkins() bool { return p.Document() != nil && p.Document().Skins() != nil }

func (p *panel) findPalette() {
	p.colors = nil
	if !p.hasSkins() {
		return
	}
	dir := filepath.Dir(p.Document().Origin)
	p.Jobs.Start("Finding Quake's palette", func(context.Context, stack.Progress) (func(), error) {
		var colors []materials.RGB
		if palette := mdl.FindPalette(dir); palette != nil {
			for i := range mdl.PlayerColors {
				colors = append(colors, materials.RGB(palette.PlayerColor(i)))
			}
		}
		return func() { p.colors = colors }, nil
	})
}

func (p *panel) draw(b kit.Box) {
	b.Form("quake", func(f *kit.Form) {
		p.drawSkin(f)
		p.drawColors(f, "Shirt", func(s *stack.Stage) *materials.RGB { return &s.TeamPrimary })
		p.drawColors(f, "Pants", func(s *stack.Stage) *materials.RGB { return &s.TeamSecondary })
		if p.colors == nil {
			f.Paragraph(kit.Dim, "The player's colours need gfx/palette.lmp, or its PAK, in the game's folder.")
		}
		f.Heading("Masks")
		f.Paragraph(kit.Dim, "Brush the Colormap channel: red keeps the skin, green is shirt and blue is pants. "+
			"Export as Quake skins to write them.")
	})
}

func (p *panel) drawSkin(f *kit.Form) {
	doc := p.Document()
	skins := doc.Skins()
	used := doc.Parts[0].Material
	var names []string
	for _, material := range skins {
		names = append(names, doc.Materials[material].Name)
	}
	chosen := max(slices.Index(skins, used), 0)
	if f.Choice("Skin", "Skin 1_2 is frame 2 of the group that is skin 1.", names, &chosen) {
		p.Edit("Use "+names[chosen], func(d *stack.Document) { d.AssignSkin(skins[chosen]) })
		p.SelectPart(p.Selection.Part)
	}
	if len(doc.SkinGroup(used)) > 1 {
		plays := !p.View.State.HoldSkin
		f.Toggle("Play", "Shows the group's frames in turn. Turn it off to paint one.", &plays)
		p.View.State.HoldSkin = !plays
	}
	switch f.Buttons(
		kit.Button{Label: "External skin…", Tip: "Draw this skin from an image of any size. Its colormap stays."},
		kit.Button{Label: "Load colormap…", Tip: "Take this skin's shirt and pants from an image."},
	) {
	case 0:
		p.load("External skin", used, materials.Albedo)
	case 1:
		p.load("Load colormap", used, materials.TeamMasks)
	}
}

// load replaces a channel in the base layer, under whatever has been painted.
func (p *panel) load(label string, material int, c materials.Channel) {
	p.Files.ChoosePicture(label, func(picture *layers.Picture) {
		p.Edit(label, func(d *stack.Document) {
			if material >= len(d.Materials) || len(d.Materials[material].Layers) == 0 {
				return
			}
			m := &d.Materials[material]
			m.Layers[0].Replace(c, layers.Source{Picture: picture})
			if width, height := picture.Image.Size(); width > m.Width {
				m.Width, m.Height = width, height
			}
		})
	})
}

func (p *panel) drawColors(f *kit.Form, name string, of func(*stack.Stage) *materials.RGB) {
	if p.colors == nil {
		return
	}
	const perRow = mdl.PlayerColors / 2
	f.Heading(name)
	for row := range 2 {
		for i, cell := range f.Row(kit.Row).Columns(perRow, 2) {
			number := row*perRow + i
			label := fmt.Sprint(name, " colour ", number)
			color := p.colors[number]
			if cell.Item(label, label, *of(&p.Document().Stage) == color).Clicked {
				p.Edit(name+" colour", func(d *stack.Document) { *of(&d.Stage) = color })
			}
			cell.Inset(3, 3).Round(kit.Swatch(color))
		}
	}
}
