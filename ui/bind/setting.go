// Package bind adds the rows of a form that edit a document: settings and channels.
package bind

import (
	"cmp"
	"strings"

	"patina/stack"
	"patina/ui/kit"
)

// Group adds a row for each setting under one heading of the table.
func Group(f *kit.Form, d *stack.Document, group string, index int) {
	f.Within(group, false, func() {
		for i := range stack.Settings {
			if s := &stack.Settings[i]; s.Group == group {
				Setting(f, d, s, index)
			}
		}
	})
}

// Setting adds the row that suits a setting. The index is as its scope counts.
func Setting(f *kit.Form, d *stack.Document, s *stack.Setting, index int) (changed bool) {
	v := s.Get(d, index)
	switch s.Form {
	case stack.Colour:
		changed = f.Color(s.Label, s.Tip, &v)
	case stack.Switch:
		on := v[0] != 0
		changed = f.Toggle(s.Label, s.Tip, &on)
		v[0] = 1 - v[0]
	case stack.Choice:
		chosen := int(v[0])
		names := make([]string, len(s.Choices))
		for i, choice := range s.Choices {
			names[i] = kit.Sentence(choice)
		}
		changed = f.Choice(s.Label, s.Tip, names, &chosen)
		v[0] = float32(chosen)
	default:
		changed = f.Slider(Slider(s, index), &v[0])
	}
	if changed {
		s.Set(d, index, v)
	}
	return changed
}

var unitWords = map[string]string{"°": "degrees", "×": "times", " m": "metres", " /m": "per metre"}

// Slider describes the slider of a number.
func Slider(s *stack.Setting, index int) kit.Slider {
	slider := kit.Slider{Label: s.Label, Tip: s.Tip, Min: s.Min, Max: s.Max, Default: s.Default(index)[0]}
	slider.Log = s.Min > 0 && s.Max > 100*s.Min
	if s.Unit != "" {
		slider.Meaning = func(float32) string { return cmp.Or(unitWords[s.Unit], strings.TrimSpace(s.Unit)) }
	}
	if s.Meaning != nil {
		slider.Meaning = s.Meaning
	}
	return slider
}
