package palette

import (
	"slices"
	"strings"

	"patina/materials/library"
	"patina/presets"
	"patina/stack"
)

// hints are words in the name of a part or its material that suggest a building row.
var hints = [][2]string{
	{"glass", "glass window pane lamp lantern"},
	{"roof", "roof shingle shingles slate thatch"},
	{"floor", "floor ground deck step steps paving"},
	{"metal", "metal iron steel brass bronze copper gold silver chrome"},
	{"frame", "frame wood timber beam post door leg legs oak pine walnut"},
	{"trim", "trim paint lacquer moulding cornice"},
}

// Rows gives each part its row of a look: the one that the artist chose, or
// else one that the part's or its material's name suggests, or else the first.
func Rows(doc *stack.Document, look *presets.Look) []int {
	rows := make([]int, len(doc.Parts))
	for part, binding := range doc.Parts {
		names := slices.Concat(suggested(doc.Model.Parts[part].Name), suggested(doc.Materials[binding.Material].Name))
		if part < len(doc.Styling.Rows) {
			names = slices.Insert(names, 0, doc.Styling.Rows[part])
		}
		if i := slices.IndexFunc(names, func(name string) bool { return look.RowByName(name) >= 0 }); i >= 0 {
			rows[part] = look.RowByName(names[i])
		}
	}
	return rows
}

// suggested lists the row names that a name suggests, the likeliest first.
func suggested(name string) []string {
	words := strings.Split(library.Key(name), "-")
	for i, word := range words {
		words[i] = strings.TrimRight(word, "0123456789")
	}
	names := append([]string{name}, words...)
	for _, hint := range hints {
		if slices.ContainsFunc(strings.Fields(hint[1]), func(word string) bool { return slices.Contains(words, word) }) {
			names = append(names, hint[0])
		}
	}
	return names
}
