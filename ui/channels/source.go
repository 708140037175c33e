package channels

import (
	"cmp"
	"context"
	"errors"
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
	case layers.FromSolid:
		return "Solid " + source.Solid.Kind
	case layers.FromGenerator:
		return source.Generator.Info().Label
	case layers.FromPicture, layers.FromDecal:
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
	info := c.Info()
	source := layer.Channels[c]
	choice := func(label string, checked bool, run func()) editor.Action {
		return editor.Action{Label: label, Checked: func() bool { return checked }, Run: run}
	}
	edit := func(change func(*layers.Layer)) func() {
		return func() {
			p.Edit(info.Label+" source", func(d *stack.Document) {
				if found, _ := d.FindLayer(layer.UID); found != nil {
					change(found)
				}
			})
		}
	}
	use := func(s layers.Source) func() { return edit(func(l *layers.Layer) { l.Set(c, s) }) }

	actions := []editor.Action{
		{Label: "An image…", Icon: icons.ImagePhoto, Run: func() { p.chooseImage(c) }},
		choice("A flat value", layer.Has(c) && !layer.Textured(c), func() { p.flatten(layer.UID, c) }),
		choice("Not in this layer", !layer.Has(c), edit(func(l *layers.Layer) { layers.Drop([]layers.Layer{*l}, c) })),
	}
	if c == materials.Occlusion {
		baked := layers.Source{Map: layers.OcclusionMap}
		actions = append(actions, choice("Baked from the model", source.Map == baked.Map, use(baked)))
	}
	if source.Kind() != layers.FromPicture {
		return actions
	}
	if info.Components() == 1 {
		actions = append(actions, editor.Action{})
		for _, component := range layers.Components {
			changed := source
			changed.Component = component
			actions = append(actions, choice(component.Label(), source.Component == component, use(changed)))
		}
	}
	if encodings := layers.EncodingsOf(info.Kind); encodings != nil {
		actions = append(actions, editor.Action{})
		for _, encoding := range encodings {
			changed := source
			changed.Encoding = encoding
			actions = append(actions, choice(encoding.Label(info.Kind), source.Encoding == encoding, use(changed)))
		}
	}
	return actions
}

// flatten replaces a layer's map with its mean.
func (p *panel) flatten(uid layers.UID, c materials.Channel) {
	p.Rework(c.Info().Label+" source", func(_ context.Context, d *stack.Document, _ stack.Progress) (*stack.Document, []string, error) {
		d = d.Clone()
		layer, id := d.FindLayer(uid)
		if layer == nil {
			return nil, nil, errors.New("the layer is gone")
		}
		value := c.Info().Neutral
		if layer.Has(c) && c.Info().Kind != materials.Direction {
			value = layer.Level(c, composite.Mean(d.Sheet(id), *layer, c))
		}
		layer.Replace(c, layers.FlatColor(value))
		return d, nil, nil
	})
}

func (p *panel) chooseImage(c materials.Channel) {
	layer := p.Selection.Layer(p.Document(), c.UVSet()).UID
	p.Files.ChoosePicture("Choose an image for "+c.Info().Label, func(picture *layers.Picture) {
		p.Jobs.Start("Reading "+picture.Name, func(context.Context, stack.Progress) (func(), error) {
			source := importers.SourceFor(c, picture)
			return func() { p.useImage(layer, c, source) }, nil
		})
	})
}

func (p *panel) useImage(uid layers.UID, c materials.Channel, source layers.Source) {
	info := c.Info()
	name := source.Picture.Name
	if layer, _ := p.Document().FindLayer(uid); layer == nil {
		p.Messages.Warn("The layer is gone, so " + name + " was not used.")
		return
	}
	p.Edit(info.Label+" from "+name, func(d *stack.Document) {
		layer, id := d.FindLayer(uid)
		layer.Replace(c, source)
		sheet := d.Sheet(id)
		width, height := source.Picture.Image.Size()
		sheet.Width, sheet.Height = max(sheet.Width, width), max(sheet.Height, height)
	})
	if layers.EncodingsOf(info.Kind) != nil {
		p.Messages.Info(fmt.Sprintf("%s was read as “%s”. The channel's menu can change that.", name, source.Encoding.Label(info.Kind)))
	}
}
