package layering

import (
	"slices"

	"golang.org/x/exp/shiny/materialdesign/icons"

	"patina/materials/layers"
	"patina/stack"
	"patina/textures/noise"
	"patina/ui/editor"
	"patina/ui/unique"
)

// meshMasks are the baked maps, with the levels that make each a useful mask.
var meshMasks = []layers.Mask{
	layers.NewMask("Edges", layers.Source{Map: layers.CurvatureMap, Levels: layers.Levels{Black: 0.515, White: 0.55}}),
	layers.NewMask("Cavities", layers.Source{Map: layers.OcclusionMap, Levels: layers.Levels{Black: 0.35, White: 0.75, Invert: true}}),
	layers.NewMask("Facing up", layers.Source{Map: layers.WorldNormalMap, Component: layers.Green, Levels: layers.Levels{Black: 0.68, White: 0.88}}),
	layers.NewMask("Height", layers.Source{Map: layers.PositionMap, Component: layers.Green, Levels: layers.Levels{Black: 0.15, White: 0.4, Invert: true}}),
	layers.NewMask("Thin parts", layers.Source{Map: layers.ThicknessMap, Levels: layers.Levels{White: 0.3, Invert: true}}),
}

// maskPatterns name the patterns that the menu of masks offers.
var maskPatterns = []string{"fractal", "cells", "scratches", "streaks", "speckle"}

func (l *layering) maskActions() []editor.Action {
	action := func(label string, icon []byte, run func()) editor.Action {
		return editor.Action{Label: label, Icon: icon, Enabled: l.hasLayer, Run: run}
	}
	actions := []editor.Action{
		{Label: "Paint, starting hidden", Icon: icons.ImageBrush, Enabled: l.canStartHidden, Run: func() { l.addPaintMask(0) }},
		action("Paint, starting shown", icons.ImageBrush, func() { l.addPaintMask(1) }),
		action("Image…", icons.ImagePhoto, func() {
			l.Files.ChoosePicture("Choose the mask's image", func(p *layers.Picture) { l.addMask(layers.NewMask(p.Name, layers.Source{Picture: p})) })
		}),
		action("Colour ID…", icons.ImageColorLens, func() {
			l.chooseCodes(func(ids layers.Source) { l.addMask(layers.NewMask("Colour ID", ids)) })
		}),
		{},
	}
	for _, name := range maskPatterns {
		kind, _ := noise.KindByName(name)
		actions = append(actions, action(kind.Label, icons.ImageTexture, func() {
			source := l.patternOf(kind.Name)
			if kind.Name == "fractal" {
				source.Levels = layers.Levels{Black: 0.45, White: 0.6}
			}
			l.addMask(layers.NewMask(kind.Label, source))
		}))
	}
	actions = append(actions, editor.Action{})
	for _, mask := range meshMasks {
		actions = append(actions, action(mask.Name, icons.Action3DRotation, func() { l.addMeshMask(mask) }))
	}
	return append(actions, action("This part only", icons.Action3DRotation, func() {
		l.addMeshMask(layers.NewMask("Part", layers.Source{Parts: []int{l.Selection.Part}}))
	}))
}

// canStartHidden is false once there is paint at the bottom, whose start a mask under it would take away.
func (l *layering) canStartHidden() bool {
	layer := l.layer(l.Document())
	return layer != nil && (len(layer.Masks) == 0 || layer.Masks[0].Paint == nil)
}

func (l *layering) addPaintMask(start float32) {
	sheet, source := l.Document().Sheet(l.sheetID()), layers.Flat(start)
	source.Paint = layers.NewCanvas(sheet.Width, sheet.Height)
	mask := layers.NewMask("Paint", source)
	mask.Blend = layers.Cover
	if start == 0 {
		l.insertMask(0, mask) // only the lowest mask says what lies where nothing is painted
	} else {
		l.addMask(mask)
	}
	l.takeUpBrush()
}

func (l *layering) addMeshMask(mask layers.Mask) {
	unique.Require(l.Shell, l.sheetID(), "A mask that follows the model's shape", func() { l.addMask(mask) })
}

func (l *layering) addMask(mask layers.Mask) {
	if l.hasLayer() {
		l.insertMask(len(l.layer(l.Document()).Masks), mask)
	}
}

func (l *layering) insertMask(at int, mask layers.Mask) {
	l.Edit("Add mask", func(d *stack.Document) { l.layer(d).Masks = slices.Insert(l.layer(d).Masks, at, mask) })
	l.show(l.layerIndex(), at)
}
