package composite

import (
	"fmt"
	"slices"

	"patina/materials"
	"patina/stack"
	"patina/textures/memory"
)

// checkRoom refuses sheets that cannot all be held at their full size, before any is drawn.
func (c *Compositor) checkRoom(doc *stack.Document, ids []stack.SheetID) error {
	// The viewport or the encoder takes as much again as a texture does.
	const bytesPerTexel = 2 * 4
	texels := 0
	for _, id := range ids {
		s := describe(doc, id)
		kept := c.sheets[doc.UIDOf(id)]
		if kept != nil && slices.ContainsFunc(kept.exact[:], func(r result) bool { return r.frame == s.frame }) {
			continue
		}
		recipes := s.recipes()
		varies := func(channel materials.Channel) bool { return !recipes[channel].flat() }
		for _, t := range id.Set.Textures() {
			if slices.ContainsFunc(t.Channels(), varies) {
				texels += s.Width * s.Height
			}
		}
	}
	return memory.Check(bytesPerTexel*texels, fmt.Sprintf("%s at this resolution", doc.Name))
}
