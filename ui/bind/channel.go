package bind

import (
	"cmp"
	"context"

	"golang.org/x/exp/shiny/materialdesign/icons"

	"patina/materials"
	"patina/materials/layers"
	"patina/stack"
	"patina/stack/composite"
	"patina/ui/editor"
	"patina/ui/kit"
)

// Level is one channel of the selected layer as a single value: a flat
// channel's own, or the mean of a textured one, which moves with its detail kept.
type Level struct {
	Value   materials.RGB
	channel materials.Channel
	layer   *layers.Layer
	mean    materials.RGB
	known   bool
}

// LevelOf reads a channel of the selected layer in a draft of the session's document.
func LevelOf(b kit.Box, s *editor.Session, draft *stack.Document, c materials.Channel) Level {
	l := Level{Value: c.Info().Neutral, channel: c, layer: s.Selection.Layer(draft, c.UVSet()), known: true}
	if !l.layer.Has(c) {
		if c.IsHeight() {
			l.Value = materials.Grey(layers.EmbossLevel) // as it will emboss
		}
		return l
	}
	source := l.layer.Channels[c]
	if l.layer.Textured(c) || source.Encoding == layers.Stored {
		l.mean, l.known = meanOf(b, s, c)
	} else {
		l.mean = materials.RGB(source.Value)
	}
	if l.known {
		l.Value = l.layer.Level(c, l.mean)
	}
	return l
}

// Store writes Value into the draft. It does nothing in the moment before a texture's mean is known.
func (l Level) Store() {
	if l.known {
		l.layer.SetLevel(l.channel, l.Value, l.mean)
	}
}

// meanKey is one channel of a selected layer in one version of the document.
type meanKey struct {
	doc       *stack.Document
	selection editor.Selection
	channel   materials.Channel
}

// meanOf averages a channel of the selected layer in the background. An earlier
// version's mean serves meanwhile, since moving the level does not change it.
func meanOf(b kit.Box, s *editor.Session, c materials.Channel) (_ materials.RGB, known bool) {
	kept := kit.Memo[struct {
		mean *editor.Derived[meanKey, materials.RGB]
	}](b, c)
	if kept.mean == nil {
		kept.mean = editor.Derive(s, "Averaging "+c.Info().Label, computeMean)
		kept.mean.Awaited = true
	}
	kept.mean.Want(meanKey{s.Document(), s.Selection, c})
	of := kept.mean.LatestKey()
	return kept.mean.Latest(), of.doc != nil && sameLayer(of.selection, s.Selection, c.UVSet())
}

func sameLayer(a, b editor.Selection, set materials.UVSet) bool {
	return a.Sheets[set] == b.Sheets[set] && a.Layers[set] == b.Layers[set]
}

func computeMean(_ context.Context, key meanKey, _ stack.Progress) (materials.RGB, error) {
	set := key.channel.UVSet()
	layer := key.selection.Layer(key.doc, set)
	return composite.Mean(key.doc.Sheet(key.selection.Sheet(set)), *layer, key.channel), nil
}

// Channel adds the row that edits one channel of the selected layer. The layer must exist.
func Channel(f *kit.Form, s *editor.Session, draft *stack.Document, c materials.Channel) {
	ChannelWith(f, s, draft, c, false)
}

// ChannelWith is Channel, with its slider dimmed if it has no effect just now.
func ChannelWith(f *kit.Form, s *editor.Session, draft *stack.Document, c materials.Channel, dim bool) {
	info := c.Info()
	level := LevelOf(f.Box, s, draft, c)
	textured := level.layer.Textured(c)
	tip := info.Tip
	if textured {
		tip += "\nThis channel has a map, which moves as a whole and keeps its detail."
	} else if !level.layer.Has(c) {
		tip += "\nThis layer leaves it alone until you change it."
	}
	row := f.Labelled(info.Label, tip)
	if textured {
		mark := row
		mark.Rect.Min.X, mark.Rect.Max.X = row.Rect.Min.X-f.Px(20), row.Rect.Min.X
		mark.Icon(icons.ImageTexture, kit.InkFaint)
	}

	switch {
	case info.Kind == materials.Direction:
		f.Note(info.Label, strength(row.Disabled(!textured), level.layer, c))
	case info.Components() == 3:
		if f.Note(info.Label, row.ColorWell(info.Label, "", &level.Value)) {
			level.Store()
		}
	default:
		slider := kit.Slider{Label: info.Label, Default: info.Neutral[0], Meaning: c.Meaning, Dim: dim}
		for _, example := range c.Examples() {
			slider.Marks = append(slider.Marks, example.Value)
		}
		if level.layer.Embosses(c) {
			slider.Default, slider.Meaning = layers.EmbossLevel, layers.EmbossMeaning
		}
		if textured {
			slider.Default = level.mean[0]
		} else if !level.layer.Has(c) {
			slider.Meaning = func(float32) string { return "not in this layer" }
		}
		if f.Note(info.Label, row.Slider(slider, &level.Value[0])) {
			level.Value = materials.Grey(level.Value[0])
			level.Store()
		}
	}
}

func strength(row kit.Box, layer *layers.Layer, c materials.Channel) bool {
	const least = 0.001 // a Strength of zero means one
	source := layer.Channels[c]
	v := cmp.Or(source.Strength, 1)
	words := "strength"
	if !layer.Textured(c) {
		words = "no map"
	}
	changed := row.Slider(kit.Slider{Label: c.Info().Label, Max: 4, Default: 1, Meaning: func(float32) string { return words }}, &v)
	if changed {
		source.Strength = max(v, least)
		layer.Set(c, source)
	}
	return changed
}

// Noun is what the sheets of a UV set are called.
func Noun(set materials.UVSet) string {
	if set == materials.ObjectUV {
		return "object"
	}
	return "material"
}
