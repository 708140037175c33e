package viewport

import (
	"image"
	"maps"

	"patina/materials"
	"patina/stack"
	"patina/textures"
	"patina/textures/dxt"
	"patina/viewport/gpu"
)

// Shipped marks a scene whose composite has been compressed and decoded again.
// The zero value is an ordinary scene.
type Shipped struct {
	// Source is the composite from before, of the same document.
	Source *stack.Composite
	// Blocks are sampled in place of the textures that they decode to.
	Blocks map[*textures.Tiled]*dxt.Chain
	// Wipe is the share of each pane, from the left, that shows Source.
	Wipe float32
	// Heat says that the colours in sight are a map of the error, and no texture's values.
	Heat bool
}

// looksLike leaves out the blocks, which go with the scene's composite.
func (s Shipped) looksLike(other Shipped) bool {
	return s.Source == other.Source && s.Wipe == other.Wipe
}

// wiped draws into a pane, and once more with the source's textures left of a wipe.
func (p *pipeline) wiped(pane image.Rectangle, draw func()) {
	shipped := p.scene.Shipped
	if shipped.Wipe == 0 {
		draw()
		return
	}
	left, right := pane, pane
	left.Max.X = pane.Min.X + int(textures.Saturate(shipped.Wipe)*float32(pane.Dx())+0.5)
	right.Min.X = left.Max.X
	gpu.Within(right, draw)

	composite, world, parts := p.scene.Composite, p.world, p.parts
	defer func() { p.scene.Composite, p.world, p.parts = composite, world, parts }()
	p.scene.Composite, p.world = shipped.Source, maps.Clone(world)
	if p.parts = p.dressParts(); p.planeIsOn() {
		p.addBelowPlane(p.world)
	}
	gpu.Within(left, draw)
}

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
