package viewport

import (
	"patina/materials"
	"patina/materials/layers"
	"patina/stack"
	"patina/textures"
	"patina/textures/mips"
	"patina/viewport/gpu"
)

// textureSet is a composite's textures on the GPU.
type textureSet interface {
	// source is the composite that they are of.
	source() *stack.Composite
	// of uploads whatever part of a texture has changed.
	of(stack.SheetID, materials.Texture) *upload
}

// slot is a place in the composite whose texture changes as the artist works.
type slot struct {
	sheet   layers.UID
	texture materials.Texture
}

// in returns the slot's texture in a composite, or nil if its sheet has gone.
func (s slot) in(composite *stack.Composite) *textures.Tiled {
	if composite == nil {
		return nil
	}
	id, found := composite.Document.FindSheet(s.sheet)
	if !found {
		return nil
	}
	return composite.Of(id)[s.texture]
}

// textureCache keeps a GPU copy of each slot, and sends only what has changed.
type textureCache struct {
	device    *gpu.Device
	composite *stack.Composite
	slots     map[slot]*upload
}

func newTextureCache(device *gpu.Device) textureCache {
	return textureCache{device: device, slots: map[slot]*upload{}}
}

func (c *textureCache) source() *stack.Composite { return c.composite }

func (c *textureCache) of(sheet stack.SheetID, t materials.Texture) *upload {
	at := slot{c.composite.Document.UIDOf(sheet), t}
	if c.slots[at] == nil {
		c.slots[at] = &upload{}
	}
	c.slots[at].update(c.device, c.composite.Of(sheet)[t], t.MipRules())
	return c.slots[at]
}

// show turns to a composite, and frees the textures that are gone or have another size. Nil frees them all.
func (c *textureCache) show(composite *stack.Composite) {
	c.composite = composite
	for at, u := range c.slots {
		if now := at.in(composite); now == nil || now.Grid != u.source.Grid {
			u.Free()
			delete(c.slots, at)
		}
	}
}

// overlayCache is the GPU's copy of a scene's overlay.
type overlayCache struct {
	device  *gpu.Device
	mode    Mode
	overlay Overlay
	uploads map[stack.SheetID]*upload
}

func (c *overlayCache) show(scene Scene) {
	for sheet, u := range c.uploads {
		if scene.View.Mode != c.mode || !scene.Composite.Document.Has(sheet) {
			u.Free()
			delete(c.uploads, sheet)
		}
	}
	c.mode = scene.View.Mode
	c.overlay = scene.Overlay
}

func (c *overlayCache) of(sheet stack.SheetID) *upload {
	if c.uploads[sheet] == nil {
		c.uploads[sheet] = &upload{}
	}
	rules := mips.Rules{mips.Light, mips.Light, mips.Light}
	if c.mode == LayerMask {
		rules = mips.Rules{}
	}
	c.uploads[sheet].update(c.device, c.overlay.Of(sheet), rules)
	return c.uploads[sheet]
}
