package viewport

import (
	"image"

	"patina/materials"
	"patina/stack"
	"patina/textures"
	"patina/textures/dxt"
)

// shippedCache holds a shipped composite's textures apart from the source's,
// which so stay ready for a wipe and for when the view is left.
type shippedCache struct {
	composite *stack.Composite
	chains    map[*textures.Tiled]*dxt.Chain
	blocks    map[slot]*blockUpload
	// plain has what ships uncompressed, and everything if the device has no DXT.
	plain     textureCache
	hasBlocks bool
}

type blockUpload struct {
	upload
	sent *dxt.Chain
}

// show readies the cache for a scene, and frees what only earlier scenes needed.
func (c *textureCache) show(scene Scene) {
	if scene.Shipped.Source == nil {
		c.sweep(scene.Composite)
		c.shipped.free()
		c.shipped = nil
		return
	}
	c.sweep(scene.Shipped.Source)
	if c.shipped == nil {
		c.shipped = &shippedCache{
			blocks: map[slot]*blockUpload{}, plain: textureCache{device: c.device, slots: map[slot]*upload{}},
			hasBlocks: c.device.HasBlocks(),
		}
	}
	c.shipped.composite, c.shipped.chains = scene.Composite, scene.Shipped.Blocks
	c.shipped.plain.sweep(scene.Composite)
	for at, u := range c.shipped.blocks {
		if at.sheet.Index >= len(scene.sheets(at.sheet.Set)) {
			u.Free()
			delete(c.shipped.blocks, at)
		}
	}
}

func (c *shippedCache) free() {
	if c == nil {
		return
	}
	for _, u := range c.blocks {
		u.Free()
	}
	for _, u := range c.plain.slots {
		u.Free()
	}
}

func (c *shippedCache) of(sheet stack.SheetID, t materials.Texture) *upload {
	at, decoded := slot{sheet: sheet, texture: t}, c.composite.Of(sheet)[t]
	chain := c.chains[decoded]
	if chain == nil || !c.hasBlocks {
		return c.plain.get(at, decoded)
	}
	u := c.blocks[at]
	if u == nil || u.sent.Format != chain.Format || u.sent.Levels[0].Grid != decoded.Grid {
		if u != nil {
			u.Free()
		}
		u = &blockUpload{upload: upload{ones: [4]uint8{255, 255, 255, 255}}}
		u.Texture = c.plain.device.NewBlockTexture(chain.Format, t.IsSRGB(), image.Pt(decoded.Width, decoded.Height), len(chain.Levels))
		c.blocks[at] = u
	}
	if u.sent != chain {
		u.send(chain, decoded)
	}
	return &u.upload
}

// send uploads the tiles that the last chain did not have.
func (u *blockUpload) send(chain *dxt.Chain, decoded *textures.Tiled) {
	for number, level := range chain.Levels {
		for i, blocks := range level.Tiles {
			if u.sent != nil && level.Shares(u.sent.Levels[number], i) {
				continue
			}
			area := level.Bounds(i)
			u.UploadBlocks(number, area, blocks)
			for y := 0; number == 0 && y < area.Dy(); y++ {
				u.notice(decoded.Tiles[i].Row(y, area.Dx()))
			}
		}
	}
	u.sent = chain
}
