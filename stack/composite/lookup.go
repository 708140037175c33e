package composite

import (
	"github.com/go-gl/mathgl/mgl32"

	"patina/materials"
	"patina/materials/layers"
	"patina/textures"
)

// lookup draws a channel that is flat, or is one 8-bit picture texel for texel,
// as most imported maps are. Each byte out then depends on one byte in, so a
// table of what the program gives for all 256 stands in for running it.
type lookup struct {
	// picture is nil for a flat channel.
	picture *textures.Bytes
	// from is the picture's component for the channel's first, and step leads to that of the next.
	from, step int
	// table has a texel for each input, as a tile holds it.
	table *textures.Tile
}

// lookup returns nil for a recipe that is not that simple.
func (c compiler) lookup(r recipe) *lookup {
	if c.seen || c.frame.Count() == 1 {
		return nil
	}
	l, steps := new(lookup), r.steps
	if !r.flat() {
		if l.picture = c.solePicture(r.steps); l.picture == nil {
			return nil
		}
		if l.from = componentIndex(steps[0].source.Component); steps[0].source.Component == layers.Whole {
			l.step = 1
		}
		steps = []step{steps[0]}
		steps[0].source.Picture = everyByte
	}
	c.frame, l.table = frame{Grid: gridOf(side, 256/side)}, new(textures.Tile)
	b := newBench(c.frame, 0, nil)
	defer b.release()
	(&program{info: c.info, passes: c.passes(steps, mgl32.Ident3())}).draw(b, l.table)
	return l
}

var everyByte = func() *layers.Picture {
	ramp := textures.New[uint8](side, 256/side)
	for i := range ramp.Pix {
		ramp.Pix[i] = uint8(i / 4)
	}
	return &layers.Picture{Image: ramp}
}()

func (c compiler) solePicture(steps []step) *textures.Bytes {
	s, none := steps[0], materials.Transform{}
	in := s.source
	if len(steps) > 1 || s.sublayers != nil || s.masks != nil || s.adjust != nil || s.tiling != none || in.Tiling != none ||
		in.kind != layers.FromPicture && in.kind != layers.FromMap {
		return nil
	}
	mixesComponents := c.info.Stored == 1 && in.Component == layers.Whole && !in.baked()
	if c.info.Kind == materials.Direction {
		mixesComponents = c.info.Stored == 2 || in.Encoding != layers.Plain || strength(in) != 1 || s.opacity < 1 || s.blend != layers.Cover
	}
	picture, _ := in.Picture.Image.(*textures.Bytes)
	if picture == nil || mixesComponents || gridOf(picture.Size()) != c.frame.Grid {
		return nil
	}
	return picture
}

func (l *lookup) draw(b *bench, info *materials.ChannelInfo, tile *textures.Tile) {
	for component := range info.Stored {
		into, table := tile[info.First+component:], (*[4*255 + 1]uint8)(l.table[info.First+component:])
		if l.picture == nil {
			for i := range b.count {
				into[4*i] = table[0]
			}
			continue
		}
		for y := range b.bounds.Dy() {
			row, out := l.picture.Row(b.bounds.Min.Y + y)[4*b.bounds.Min.X+l.from+component*l.step:4*b.bounds.Max.X], into[4*side*y:]
			for i := 0; i < len(row); i += 4 {
				out[i] = table[4*int(row[i])]
			}
		}
	}
}
