// Package library holds ready-made materials: the built-in ones, and those that
// artists save to a folder. Both are the TOML files that docs/reference/library-file.md describes.
package library

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"patina/materials"
	"patina/materials/layers"
	"patina/textures/userfile"
)

// Material is one entry of the library. It is shared, so it never changes:
// Layer and ObjectLayer return copies to put in a document.
type Material struct {
	Name     string   `json:"name"`
	Category string   `json:"category"`
	Tags     []string `json:"tags,omitempty"`
	// Measured says which values were measured and by whom. All others are estimates.
	Measured string `json:"measured,omitempty"`
	// Size is the width and height that its textures were made at, or zero for any.
	Size [2]int `json:"size,omitzero"`

	Surface layers.Layer `json:"layer"`
	// Object holds what it needs of the object's channels, such as lava's emission.
	Object     *layers.Layer        `json:"object,omitempty"`
	Properties materials.Properties `json:"properties"`

	// Path is the file that an artist's material was read from.
	Path string `json:"-"`
}

// Layer returns the material as one layer that hides all of any material under it.
func (m *Material) Layer() layers.Layer {
	layer := m.named(m.Surface)
	for _, texture := range []materials.Texture{materials.AlbedoMap, materials.OpticsMap, materials.ReliefMap} {
		for _, c := range texture.Channels() {
			if !layer.Has(c) {
				layer.Set(c, layers.FlatColor(c.Info().Neutral))
			}
		}
	}
	return layer
}

// ObjectLayer returns the layer that the material adds to an object, if it has one.
func (m *Material) ObjectLayer() (layers.Layer, bool) {
	if m.Object == nil {
		return layers.Layer{}, false
	}
	return m.named(*m.Object), true
}

func (m *Material) named(layer layers.Layer) layers.Layer {
	layer.Name, layer.Library = m.Name, m.Name
	return layers.Clone([]layers.Layer{layer})[0]
}

// Matches reports whether every word of a search starts a word of the name, category or tags.
func (m *Material) Matches(search string) bool {
	known := words(m.Name + " " + m.Category + " " + strings.Join(m.Tags, " "))
	for _, word := range words(search) {
		singular := word
		if len(word) > 4 {
			singular = strings.TrimSuffix(word, "s")
		}
		if !slices.ContainsFunc(known, func(k string) bool { return strings.HasPrefix(k, word) || k == singular }) {
			return false
		}
	}
	return true
}

// Key is a name without its case, spacing and punctuation.
func Key(name string) string { return strings.Join(words(name), "-") }

// FileName turns a name that the artist typed into one that any file system takes.
func FileName(name string) string {
	key := cmp.Or(Key(name), "untitled")
	if userfile.Reserved(key) {
		return key + "_"
	}
	return key
}

func words(text string) []string {
	isGap := func(r rune) bool { return !unicode.In(r, unicode.L, unicode.N, unicode.M) }
	return strings.FieldsFunc(strings.ToLower(norm.NFC.String(text)), isGap)
}
