package viewport

import (
	"encoding/binary"
	"image"

	"patina/materials"
	"patina/textures"
	"patina/textures/mips"
	"patina/viewport/gpu"
)

// upload is the GPU's copy of one texture, with its mips.
type upload struct {
	*gpu.Texture
	source *textures.Tiled
	// chain is kept only while edits are small, to redo the mips under them.
	chain []*textures.Bytes
	// ones has the bits that every texel has set, so a component that is all 255 shows as 255.
	ones [4]uint8
}

var allOnes = [4]uint8{255, 255, 255, 255}

// update sends only the tiles that have changed, if they are few.
func (u *upload) update(device *gpu.Device, source *textures.Tiled, rules mips.Rules) {
	if u.source == source {
		return
	}
	if changed, few := changedTiles(u.source, source); few {
		u.patch(source, changed, rules)
	} else {
		u.replace(device, source.Join(), rules)
	}
	u.source = source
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

func (u *upload) replace(device *gpu.Device, top *textures.Bytes, rules mips.Rules) {
	format := gpu.Bytes
	if rules[0] == mips.Light {
		format = gpu.SRGB
	}
	if top.Grid().IsFlat() {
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
	u.chain = nil
	u.ones = allOnes
	u.trackOnes(top.Pix)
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
			u.trackOnes(row)
		}
		for level, under := range mips.Update(u.chain, area, rules) {
			texels := u.chain[level]
			u.UploadArea(level, under, texels.Width, texels.Row(under.Min.Y)[4*under.Min.X:])
		}
	}
}

func (u *upload) trackOnes(texels []uint8) {
	ones := binary.LittleEndian.Uint32(u.ones[:])
	for ; len(texels) >= 4; texels = texels[4:] {
		ones &= binary.LittleEndian.Uint32(texels)
	}
	binary.LittleEndian.PutUint32(u.ones[:], ones)
}

// varies reports whether a one-number channel of this texture is anywhere under 1.
func (u *upload) varies(c materials.Channel) bool { return u.ones[c.Info().First] != 255 }
