package shipped

import (
	"bytes"
	"context"
	"image"
	"slices"

	"patina/stack/export"
	"patina/textures"
	"patina/textures/dxt"
	"patina/textures/mips"
)

// texture is one file as it ships. It never changes once it is made.
type texture struct {
	plan    *export.Plan
	decoded *textures.Tiled

	// The rest are only set if it is compressed.
	options       dxt.Options
	mips          []*textures.Bytes
	blocks        *dxt.Chain
	squaredErrors [][4]uint32 // by tile of the top level, and component
}

// newTexture shares what it can with an earlier version, which may be nil.
func newTexture(ctx context.Context, plan *export.Plan, k key, earlier *texture) (*texture, error) {
	top, err := plan.Texels(ctx, k.sheet, k.texture)
	if err != nil {
		return nil, err
	}
	options, compressed := plan.CompressionOf(k.sheet, k.texture, top)
	t := &texture{plan: plan}
	if !compressed {
		t.decoded = recut(top, earlier)
		return t, nil
	}
	if earlier != nil && (earlier.blocks == nil || earlier.options != options || earlier.decoded.Grid != top.Grid()) {
		earlier = nil
	}
	t.options = options
	t.mips = remip(top, k.texture.MipRules(), earlier)
	t.compress(ctx, earlier)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	t.decode(earlier)
	return t, nil
}

func recut(top *textures.Bytes, earlier *texture) *textures.Tiled {
	cut := textures.Cut(top)
	if earlier != nil && earlier.decoded.Grid == cut.Grid {
		for i, tile := range earlier.decoded.Tiles {
			if *tile == *cut.Tiles[i] {
				cut.Tiles[i] = tile
			}
		}
	}
	return cut
}

// remip starts afresh for a cut-out, whose coverage belongs to a whole level.
func remip(top *textures.Bytes, rules mips.Rules, earlier *texture) []*textures.Bytes {
	if earlier == nil || slices.Contains(rules[:], mips.Cutout) {
		return mips.Chain(top, rules)
	}
	var changed image.Rectangle
	for i := range top.Grid().Count() {
		if area := top.Grid().Bounds(i); !sameIn(area, top, earlier.mips[0]) {
			changed = changed.Union(area)
		}
	}
	if changed.Empty() {
		return earlier.mips
	}
	if 2*changed.Dx()*changed.Dy() > top.Width*top.Height { // Chain uses every core
		return mips.Chain(top, rules)
	}
	chain := []*textures.Bytes{top}
	for _, level := range earlier.mips[1:] {
		chain = append(chain, &textures.Bytes{Width: level.Width, Height: level.Height, Pix: slices.Clone(level.Pix)})
	}
	mips.Update(chain, changed, rules)
	return chain
}

func sameIn(area image.Rectangle, a, b *textures.Bytes) bool {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		if !bytes.Equal(rowIn(area, a, y), rowIn(area, b, y)) {
			return false
		}
	}
	return true
}

func rowIn(area image.Rectangle, b *textures.Bytes, y int) []uint8 {
	return b.Row(y)[4*area.Min.X : 4*area.Max.X]
}

func tileRow(tile *textures.Tile, area image.Rectangle, y int) []uint8 {
	return tile.Row(y-area.Min.Y, area.Dx())
}

func (t *texture) compress(ctx context.Context, earlier *texture) {
	t.blocks = &dxt.Chain{Format: t.options.Format}
	for number, texels := range t.mips {
		level := dxt.Level{Grid: texels.Grid(), Tiles: make([][]byte, texels.Grid().Count())}
		textures.Parallel(len(level.Tiles), func(i int) {
			area := level.Bounds(i)
			if earlier != nil && sameIn(area, texels, earlier.mips[number]) {
				level.Tiles[i] = earlier.blocks.Levels[number].Tiles[i]
			} else if ctx.Err() == nil {
				level.Tiles[i] = dxt.EncodeTile(texels, area, t.options)
			}
		})
		t.blocks.Levels = append(t.blocks.Levels, level)
	}
}

func (t *texture) decode(earlier *texture) {
	top := t.blocks.Levels[0]
	t.decoded = &textures.Tiled{Grid: top.Grid, Tiles: make([]*textures.Tile, len(top.Tiles))}
	t.squaredErrors = make([][4]uint32, len(top.Tiles))
	textures.Parallel(len(top.Tiles), func(i int) {
		if earlier != nil && top.Shares(earlier.blocks.Levels[0], i) {
			t.decoded.Tiles[i], t.squaredErrors[i] = earlier.decoded.Tiles[i], earlier.squaredErrors[i]
			return
		}
		area := top.Bounds(i)
		tile := new(textures.Tile)
		decoded := dxt.Decode(top.Tiles[i], area.Dx(), area.Dy(), t.options.Format)
		for y := area.Min.Y; y < area.Max.Y; y++ {
			row := tileRow(tile, area, y)
			source := rowIn(area, t.mips[0], y)
			copy(row, decoded.Row(y-area.Min.Y))
			if isTwoComponent(t.options.Format) {
				export.RestoreForms(row, source, t.options.Format)
			}
			addSquaredErrors(&t.squaredErrors[i], row, source)
		}
		t.decoded.Tiles[i] = tile
	})
}

// isTwoComponent reports whether a format holds only a normal's X and Y, which the viewport cannot sample as it is.
func isTwoComponent(f dxt.Format) bool { return f == dxt.DXT5nm || f == dxt.BC5 }

func addSquaredErrors(sums *[4]uint32, row, source []uint8) {
	square := func(a, b uint8) uint32 { return (uint32(a) - uint32(b)) * (uint32(a) - uint32(b)) }
	r, g, b, a := sums[0], sums[1], sums[2], sums[3]
	for ; len(row) >= 4 && len(source) >= 4; row, source = row[4:], source[4:] {
		r += square(row[0], source[0])
		g += square(row[1], source[1])
		b += square(row[2], source[2])
		a += square(row[3], source[3])
	}
	*sums = [4]uint32{r, g, b, a}
}
