package channels

import (
	"cmp"
	"context"
	"fmt"

	"golang.org/x/exp/shiny/materialdesign/icons"

	"patina/materials"
	"patina/materials/layers"
	"patina/stack"
	"patina/stack/composite"
	"patina/stack/importers"
	"patina/ui/editor"
	"patina/ui/kit"
)

// describe says where a layer's channel comes from.
func describe(layer *layers.Layer, c materials.Channel) string {
	if layer == nil || !layer.Has(c) {
		return "Not in this layer"
	}
	source := layer.Channels[c]
	switch source.Kind() {
	case layers.FromPaint:
		return "Painted"
	case layers.FromPicture:
		return source.Picture.Name
	case layers.FromCodes:
		return "A colour of " + source.Picture.Name
	case layers.FromPattern:
		return kit.Sentence(source.Pattern.Kind) + " pattern"
	case layers.FromMap:
		return "Baked"
	case layers.FromParts:
		return "Some parts"
	}
	switch {
	case layer.Textured(c):
		return cmp.Or(layer.Library, "Patterned")
	case c.Info().Kind == materials.Color:
		return "Flat " + materials.RGB(source.Value).Hex()
	case c.Info().Components() == 1:
		return fmt.Sprintf("Flat %.3f", source.Value[0])
	}
	return "Flat"
}

func (p *panel) sourceActions(layer layers.Layer, c materials.Channel) []editor.Action {
	info, source := c.Info(), layer.Channels[c]
	edit := func(change func(*stack.Sheet, *layers.Layer)) func() {
		return func() {
			p.Edit(info.Label+" source", func(d *stack.Document) {
				change(d.Sheet(p.Selection.Sheet(c.UVSet())), p.Selection.Layer(d, c.UVSet()))
			})
		}
	}
	choice := func(label string, checked bool, changed layers.Source) editor.Action {
		return editor.Action{Label: label, Checked: func() bool { return checked }, Run: edit(func(_ *stack.Sheet, l *layers.Layer) { l.Set(c, changed) })}
	}
	actions := []editor.Action{
		{Label: "An image…", Icon: icons.ImagePhoto, Run: func() { p.chooseImage(c) }},
		{Label: "A flat value", Checked: func() bool { return layer.Has(c) && !layer.Textured(c) }, Run: edit(func(s *stack.Sheet, l *layers.Layer) { flatten(s, l, c) })},
		{Label: "Not in this layer", Checked: func() bool { return !layer.Has(c) }, Run: edit(func(_ *stack.Sheet, l *layers.Layer) { layers.Drop([]layers.Layer{*l}, c) })},
	}
	if c == materials.Occlusion {
		actions = append(actions, choice("Baked from the model", source.Map == layers.OcclusionMap, layers.Source{Map: layers.OcclusionMap}))
	}
	if source.Kind() == layers.FromPicture && info.Components() == 1 {
		actions = append(actions, editor.Action{})
		for _, component := range layers.Components {
			changed := source
			changed.Component = component
			actions = append(actions, choice(component.Label(), source.Component == component, changed))
		}
	}
	if encodings := layers.EncodingsOf(info.Kind); source.Kind() == layers.FromPicture && encodings != nil {
		actions = append(actions, editor.Action{})
		for _, encoding := range encodings {
			changed := source
			changed.Encoding = encoding
			actions = append(actions, choice(encoding.Label(info.Kind), source.Encoding == encoding, changed))
		}
	}
	return actions
}

// flatten replaces a map with its mean.
func flatten(sheet *stack.Sheet, layer *layers.Layer, c materials.Channel) {
	value := c.Info().Neutral
	if layer.Has(c) && c.Info().Kind != materials.Direction {
		value = layer.Level(c, composite.Mean(sheet, *layer, c))
	}
	layer.Replace(c, layers.FlatColor(value))
}

func (p *panel) chooseImage(c materials.Channel) {
	selection := p.Selection
	p.Files.ChoosePicture("Choose an image for "+c.Info().Label, func(picture *layers.Picture) {
		p.Jobs.Start("Reading "+picture.Name, func(context.Context, stack.Progress) (func(), error) {
			source := importers.SourceFor(c, picture)
			return func() { p.useImage(selection, c, source) }, nil
		})
	})
}

func (p *panel) useImage(selection editor.Selection, c materials.Channel, source layers.Source) {
	id, info, name := selection.Sheet(c.UVSet()), c.Info(), source.Picture.Name
	if !p.Document().Has(id) || selection.Layer(p.Document(), id.Set) == nil {
		p.Messages.Warn("The layer is gone, so " + name + " was not used.")
		return
	}
	p.Edit(info.Label+" from "+name, func(d *stack.Document) {
		selection.Layer(d, id.Set).Replace(c, source)
		sheet := d.Sheet(id)
		width, height := source.Picture.Image.Size()
		sheet.Width, sheet.Height = max(sheet.Width, width), max(sheet.Height, height)
	})
	if layers.EncodingsOf(info.Kind) != nil {
		p.Messages.Info(fmt.Sprintf("%s was read as “%s”. The channel's menu can change that.", name, source.Encoding.Label(info.Kind)))
	}
}
