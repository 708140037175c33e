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
	if c.seen || c.info == bumpInfo || c.info == shareInfo || c.frame.Count() == 1 {
		return nil
	}
	l := new(lookup)
	steps := r.steps
	if !r.flat() {
		l.picture = c.solePicture(r.steps)
		if l.picture == nil {
			return nil
		}
		l.from = componentIndex(steps[0].source.Component)
		if steps[0].source.Component == layers.Whole {
			l.step = 1
		}
		steps = []step{steps[0]}
		steps[0].source.Picture = everyByte
	}
	c.frame = frame{Grid: gridOf(side, 256/side)}
	l.table = new(textures.Tile)
	w := newWorkspace(c.frame, 0, nil)
	defer w.release()
	(&program{info: c.info, passes: c.passes(steps, mgl32.Ident3())}).draw(w, l.table)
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
	s := steps[0]
	none := materials.Transform{}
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

func (l *lookup) draw(w *workspace, info *materials.ChannelInfo, tile *textures.Tile) {
	for component := range info.Stored {
		into := tile[info.First+component:]
		table := (*[4*255 + 1]uint8)(l.table[info.First+component:])
		if l.picture == nil {
			for i := range w.count {
				into[4*i] = table[0]
			}
			continue
		}
		for y := range w.bounds.Dy() {
			row := l.picture.Row(w.bounds.Min.Y + y)[4*w.bounds.Min.X+l.from+component*l.step : 4*w.bounds.Max.X]
			out := into[4*side*y:]
			for i := 0; i < len(row); i += 4 {
				out[i] = table[4*int(row[i])]
			}
		}
	}
}
