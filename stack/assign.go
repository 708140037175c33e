package stack

import (
	"fmt"
	"slices"
	"strings"

	"patina/materials"
	"patina/materials/layers"
	"patina/presets"
)

// ParseAssignment reads a key and a value into an edit of the whole document.
// The key is a channel, "color" for the colour seen, a setting, or a
// condition's number with a state in front, such as decayed_wear.
func ParseAssignment(key, value string) (Edit, error) {
	key = NormalKey(key)
	setting, only := findSetting(key)
	if setting == nil {
		return nil, fmt.Errorf("there is no key called %q", key)
	}
	v, err := setting.Parse(value)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", key, err)
	}
	return func(d *Document) {
		for i := range setting.Scope.count(d) {
			if only < 0 || only == i {
				setting.Set(d, i, v)
			}
		}
	}, nil
}

// NormalKey spells a key as the tables do, whatever its case and separators.
func NormalKey(key string) string {
	return strings.NewReplacer(".", "_", "-", "_").Replace(strings.ToLower(strings.TrimSpace(key)))
}

// findSetting also returns the one index that the key names, or −1 for all.
func findSetting(key string) (_ *Setting, only int) {
	if key == "color" {
		return flatChannel(materials.Albedo, layers.Plain), -1
	}
	if c, ok := materials.ChannelByKey(key); ok {
		if c == materials.Albedo {
			return flatChannel(c, layers.Stored), -1
		}
		return flatChannel(c, layers.Plain), -1
	}
	prefix, rest, _ := strings.Cut(key, "_")
	if state, ok := presets.StateByName(prefix); ok {
		if s := SettingByKey(rest); s != nil && s.Scope == OfCondition {
			return s, int(state)
		}
	}
	return SettingByKey(key), -1
}

func flatChannel(c materials.Channel, encoding layers.Encoding) *Setting {
	s := &Setting{Max: 1}
	if c.Info().Components() == 3 {
		s.Form = Colour
	}
	s.Set = func(d *Document, _ int, v materials.RGB) {
		if s.Form == Colour && c.Info().Kind != materials.Color {
			for i, stored := range v.SRGB() {
				v[i] = float32(stored) / 255
			}
		}
		for _, id := range d.Sheets() {
			if id.Set == c.UVSet() {
				d.Sheet(id).Fill(c, layers.Source{Value: layers.Value(v), Encoding: encoding})
			}
		}
	}
	return s
}

// Fill gives a channel one source, taking it out of every other layer.
func (s *Sheet) Fill(c materials.Channel, source layers.Source) {
	layers.Drop(s.Layers, c)
	soloed := layers.Soloed(s.Layers)
	if len(s.Layers) == 0 || !s.Layers[0].CoversAll() || s.Layers[0].Solo != soloed {
		s.Layers = slices.Insert(s.Layers, 0, layers.Layer{Name: "Base", Opacity: 1, Solo: soloed})
	}
	s.Layers[0].Set(c, source)
	if s.Layers[0].Embosses(c) {
		s.Layers[0].HeightMode = layers.ParallaxOnly
	}
}
