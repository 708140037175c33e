package bind

import (
	"cmp"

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
}

// LevelOf reads a channel of the selected layer in a draft of the session's document.
func LevelOf(b kit.Box, s *editor.Session, draft *stack.Document, c materials.Channel) Level {
	l := Level{Value: c.Info().Neutral, channel: c, layer: s.Selection.Layer(draft, c.UVSet())}
	if !l.layer.Has(c) {
		return l
	}
	// A mean takes a millisecond, so each is kept until the next edit.
	kept := kit.Memo[struct {
		of   [2]any
		mean materials.RGB
	}](b, c)
	if of := [2]any{s.Document(), s.Selection}; kept.of != of {
		kept.of, kept.mean = of, composite.Mean(draft.Sheet(s.Selection.Sheet(c.UVSet())), *l.layer, c)
	}
	l.mean, l.Value = kept.mean, l.layer.Level(c, kept.mean)
	return l
}

// Store writes Value into the draft.
func (l Level) Store() { l.layer.SetLevel(l.channel, l.Value, l.mean) }

// Channel adds the row that edits one channel of the selected layer. The layer must exist.
func Channel(f *kit.Form, s *editor.Session, draft *stack.Document, c materials.Channel) {
	info, level := c.Info(), LevelOf(f.Box, s, draft, c)
	textured, tip := level.layer.Textured(c), info.Tip
	if textured {
		tip += "\nThis channel has a map, which moves as a whole and keeps its detail."
	} else if !level.layer.Has(c) {
		tip += "\nThis layer leaves it alone until you change it."
	}
	row := f.Labelled(info.Label, tip)
	if mark := row; textured {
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
		slider := kit.Slider{Label: info.Label, Default: info.Neutral[0], Meaning: c.Meaning}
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
	v, words := cmp.Or(source.Strength, 1), "strength"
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
func Noun(set materials.UVSet) string { return [...]string{"material", "object"}[set] }
