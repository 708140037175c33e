package viewport

import (
	"encoding/binary"
	"image"

	"patina/materials"
	"patina/stack"
	"patina/textures"
	"patina/textures/mips"
	"patina/viewport/gpu"
)

// slot is a place in the composite whose texture changes as the artist works.
type slot struct {
	sheet   stack.SheetID
	texture materials.Texture
	// findings marks the validation view's tint for the sheet.
	findings bool
}

// textureCache keeps a GPU copy of each slot, and sends only what has changed.
type textureCache struct {
	device  *gpu.Device
	slots   map[slot]*upload
	shipped *shippedCache
}

type upload struct {
	*gpu.Texture
	source *textures.Tiled
	// chain is kept only while edits are small, to redo the mips under them.
	chain []*textures.Bytes
	// ones has the bits that every texel has set, so a component that is all 255 shows as 255.
	ones [4]uint8
}

// of returns one of a sheet's textures.
func (c *textureCache) of(composite *stack.Composite, sheet stack.SheetID, t materials.Texture) *upload {
	if c.shipped != nil && composite == c.shipped.composite {
		return c.shipped.of(sheet, t)
	}
	return c.get(slot{sheet: sheet, texture: t}, composite.Of(sheet)[t])
}

func (c *textureCache) get(at slot, source *textures.Tiled) *upload {
	u := c.slots[at]
	if u == nil {
		u = &upload{}
		c.slots[at] = u
	}
	if u.source == source {
		return u
	}
	format, rules := gpu.Bytes, at.texture.MipRules()
	if at.findings {
		rules = mips.Rules{mips.Light, mips.Light, mips.Light}
	}
	if rules[0] == mips.Light {
		format = gpu.SRGB
	}
	if changed, few := changedTiles(u.source, source); few {
		u.patch(source, changed, rules)
	} else {
		u.replace(c.device, source.Join(), format, rules)
	}
	u.source = source
	return u
}

// sweep frees the textures of sheets that are gone.
func (c *textureCache) sweep(composite *stack.Composite) {
	counts := [...]int{materials.MaterialUV: len(composite.Materials), materials.ObjectUV: len(composite.Objects)}
	for at, u := range c.slots {
		if at.sheet.Index >= counts[at.sheet.Set] || !at.findings && composite.Of(at.sheet)[at.texture].Grid != u.source.Grid {
			u.Free()
			delete(c.slots, at)
		}
	}
}

// changedTiles lists the tiles that differ, if they are few enough to be worth patching.
func changedTiles(old, now *textures.Tiled) (changed []int, few bool) {
	if old == nil || old.Grid != now.Grid {
		return nil, false
	}
	for i, tile := range now.Tiles {
		if tile != old.Tiles[i] {
			changed = append(changed, i)
		}
	}
	return changed, 2*len(changed) <= len(now.Tiles)
}

func (u *upload) replace(device *gpu.Device, top *textures.Bytes, format gpu.Format, rules mips.Rules) {
	if top.Width*top.Height == 1 {
		// Software drivers compile a shader anew for a texture with no mips.
		top = textures.Solid(2, 2, *top.At(0, 0))
	}
	chain := mips.Chain(top, rules)
	if size := image.Pt(top.Size()); u.Texture == nil || u.Size != size {
		u.Free()
		u.Texture = device.NewTexture(format, size, len(chain))
	}
	for level, texels := range chain {
		gpu.Upload(u.Texture, 0, level, texels.Pix)
	}
	u.chain, u.ones = nil, [4]uint8{255, 255, 255, 255}
	u.notice(top.Pix)
}

func (u *upload) patch(source *textures.Tiled, changed []int, rules mips.Rules) {
	if u.chain == nil && len(changed) > 0 {
		u.chain = mips.Chain(source.Join(), rules)
	}
	for _, i := range changed {
		area := source.Bounds(i)
		for y := range area.Dy() {
			row := source.Tiles[i].Row(y, area.Dx())
			copy(u.chain[0].Row(area.Min.Y + y)[4*area.Min.X:], row)
			u.notice(row)
		}
		for level, under := range mips.Update(u.chain, area, rules) {
			texels := u.chain[level]
			u.UploadArea(level, under, texels.Width, texels.Row(under.Min.Y)[4*under.Min.X:])
		}
	}
}

func (u *upload) notice(texels []uint8) {
	ones := binary.LittleEndian.Uint32(u.ones[:])
	for ; len(texels) >= 4; texels = texels[4:] {
		ones &= binary.LittleEndian.Uint32(texels)
	}
	binary.LittleEndian.PutUint32(u.ones[:], ones)
}

// varies reports whether a one-number channel of this texture is anywhere under 1.
func (u *upload) varies(c materials.Channel) bool { return u.ones[c.Info().First] != 255 }
