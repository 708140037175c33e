package importers

import (
	"slices"

	"patina/assets"
	"patina/materials/layers"
	"patina/stack"
)

func sameModel(a, b *assets.Model) bool {
	return slices.EqualFunc(a.Parts, b.Parts, func(p, q assets.Part) bool {
		return p.Name == q.Name && slices.Equal(p.Indices, q.Indices) && slices.Equal(p.Vertices, q.Vertices)
	})
}

// adoptModel gives a document the model of a fresh import, which it uses up.
// Parts that were there before keep their materials and their objects' layers.
func adoptModel(doc, fresh *stack.Document) {
	was := formerParts(doc.Model, fresh.Model)
	bindings := make([]stack.Binding, len(fresh.Parts))
	for part, binding := range fresh.Parts {
		if was[part] >= 0 {
			bindings[part].Material = doc.Parts[was[part]].Material
		} else {
			bindings[part].Material = materialNamedLike(doc, fresh.Materials[binding.Material])
		}
	}
	// The fresh objects say which parts share a layout, so no two may become one.
	taken := map[int]bool{}
	for index, object := range fresh.Objects {
		parts := fresh.PartsOf(stack.ObjectID(index))
		at := slices.IndexFunc(parts, func(part int) bool { return was[part] >= 0 && !taken[doc.Parts[was[part]].Object] })
		kept := len(doc.Objects)
		if at >= 0 {
			kept = doc.Parts[was[parts[at]]].Object
		} else {
			doc.Objects = append(doc.Objects, object)
		}
		taken[kept] = true
		for _, part := range parts {
			bindings[part].Object = kept
		}
	}
	renumberParts(doc, was)
	doc.Model, doc.Parts = fresh.Model, bindings
	for _, id := range doc.Sheets() {
		doc.Sheet(id).Maps = nil // to be baked again
	}
}

// formerParts gives each new part the number that it had, or −1. Parts go by
// name, and one that was only renamed by its place.
func formerParts(old, fresh *assets.Model) []int {
	byName := map[string][]int{}
	for i, part := range old.Parts {
		byName[part.Name] = append(byName[part.Name], i)
	}
	was := slices.Repeat([]int{-1}, len(fresh.Parts))
	for i, part := range fresh.Parts {
		if namesakes := byName[part.Name]; len(namesakes) > 0 {
			was[i], byName[part.Name] = namesakes[0], namesakes[1:]
		}
	}
	for i := range was {
		if was[i] < 0 && len(old.Parts) == len(fresh.Parts) && slices.Contains(byName[old.Parts[i].Name], i) {
			was[i] = i
		}
	}
	return was
}

func materialNamedLike(doc *stack.Document, fresh stack.Material) int {
	if at := slices.IndexFunc(doc.Materials, func(m stack.Material) bool { return m.Name == fresh.Name }); at >= 0 {
		return at
	}
	doc.Materials = append(doc.Materials, fresh)
	return len(doc.Materials) - 1
}

// renumberParts follows the parts wherever the document names them by number.
func renumberParts(doc *stack.Document, was []int) {
	doc.RewriteSources(func(s *layers.Source) {
		if s.Parts == nil {
			return
		}
		parts := []int{}
		for part, former := range was {
			if slices.Contains(s.Parts, former) {
				parts = append(parts, part)
			}
		}
		s.Parts = parts
	})
	if old := doc.Styling.Rows; old != nil {
		doc.Styling.Rows = make([]string, len(was))
		for part, former := range was {
			if former >= 0 && former < len(old) {
				doc.Styling.Rows[part] = old[former]
			}
		}
	}
}
