package bind

import (
	"slices"

	"patina/materials"
	"patina/stack"
	"patina/ui/editor"
	"patina/ui/kit"
)

// ChooseSheet fills a box with the menu that selects a material or an object.
func ChooseSheet(s *editor.Session, b kit.Box, d *stack.Document, set materials.UVSet) {
	var names []string
	for _, id := range d.Sheets() {
		if id.Set == set {
			names = append(names, d.Sheet(id).Name)
		}
	}
	noun := Noun(set)
	chosen := s.Selection.Sheets[set]
	if !b.Dropdown("Selected "+noun, "The "+noun+" to edit. Clicking the model chooses one too.", names, &chosen) {
		return
	}
	id := stack.SheetID{Set: set, Index: chosen}
	if parts := d.PartsOf(id); len(parts) > 0 && !slices.Contains(parts, s.Selection.Part) {
		s.SelectPart(parts[0])
	}
	s.SelectSheet(id)
}
