package weather

import (
	"context"
	"slices"

	"patina/textures"
)

// Aged makes the aged texture: the colour under a break, and how well each texel holds dirt.
func Aged(ctx context.Context, s Surface, makeup *Makeup) (*textures.Bytes, error) {
	a := &ageing{Surface: s, Makeup: makeup, step: max(max(makeup.Width, makeup.Height)/1024, 1)}
	for _, step := range []func(){a.findGrey, a.findLines, a.findGrain} {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		step()
	}
	out := textures.New[uint8](makeup.Width, makeup.Height)
	textures.Bands(makeup.Height, func(top, bottom int) {
		if ctx.Err() == nil {
			a.draw(out, top, bottom)
		}
	})
	return out, ctx.Err()
}

// ageing is a material's picture, taken apart.
type ageing struct {
	Surface
	*Makeup
	// step is how many texels stand for one of a picture of 1024.
	step int
	// grey is the luminance, around its blur, and closed is it without its thin dark lines.
	grey, around, closed *greyPicture
	// busy is how much of the picture near each texel is such lines.
	busy *greyPicture
	// upright is positive where the picture's lines run down, and negative where they run across. It is nil if nothing has a grain.
	upright *greyPicture
}

func (a *ageing) findGrey() {
	a.grey = newGreyPicture(a.Grid, a.Wrap)
	textures.Bands(a.Height, func(top, bottom int) {
		seen := NewSeenRow(a.Width)
		for y := top; y < bottom; y++ {
			seen.Read(a.Albedo, a.Optics, y)
			into := a.grey.row(y)
			for x, color := range seen.colors {
				into[x] = int32(luminance(color) * greyScale)
			}
		}
	})
}

func (a *ageing) findLines() {
	a.around = a.grey.blurred(4 * a.step)
	// A closing finds thin dark lines, where a high-pass would find the outline of a logo too.
	a.closed = a.grey.closed(a.step)
	lines := newGreyPicture(a.Grid, a.Wrap)
	lines.fill(func(y int, into []int32) {
		for x := range into {
			into[x] = int32(greyScale * a.line(y*a.Width+x))
		}
	})
	a.busy = lines.blurred(10 * a.step)
}

// line is 1 in a thin dark line of the picture.
func (a *ageing) line(i int) float32 {
	return smoothstep(0.12, 0.6, 1-(a.grey.value(i)+0.03)/(a.closed.value(i)+0.03))
}

func (a *ageing) findGrain() {
	if a.IsFlat() || !slices.ContainsFunc(a.Matters, func(m Matter) bool { return m.Revealed.Grain > 0 }) {
		return
	}
	changes := newGreyPicture(a.Grid, a.Wrap)
	changes.fill(func(y int, into []int32) {
		row, below := a.grey.row(y), a.grey.row(y+1)
		for x := range len(row) - 1 {
			across, down := textures.Abs(float32(row[x+1]-row[x])), textures.Abs(float32(below[x]-row[x]))
			into[x] = int32(greyScale * min(max((across-down)/(float32(row[x])+0.02*greyScale), -1), 1))
		}
	})
	a.upright = changes.blurred(12 * a.step)
}

func (a *ageing) draw(out *textures.Bytes, top, bottom int) {
	own, below := NewSeenRow(a.Width), NewSeenRow(a.Width)
	dips := make([]float32, a.Width)
	reliefRows := [3]Row{make(Row, a.Width), make(Row, a.Width), make(Row, a.Width)}
	for y := top; y < bottom; y++ {
		own.Read(a.Albedo, a.Optics, y)
		if a.BelowAlbedo != nil {
			below.Read(a.BelowAlbedo, a.BelowOptics, y)
		}
		a.findDips(dips, &reliefRows, y)
		into := out.Row(y)
		for x, color := range own.colors {
			i := y*a.Width + x
			matter := &a.Matters[a.Index[i]]
			if matter.IsLayered {
				color = below.colors[x]
			}
			grey := a.grey.value(i)
			color = agedColor(color, min(max((grey+0.02)/(a.around.value(i)+0.02), 0.3), 1.5), matter)
			if a.upright != nil && matter.Revealed.Grain > 0 {
				color = color.times(1 - 0.6*matter.Revealed.Grain*a.split(x, y))
			}
			// Where nearly everything is a line, as in thatch or gravel, only the deepest count.
			groove := max(a.line(i), dips[x]) * (1 - 0.55*smoothstep(0.15, 0.4, a.busy.value(i)))
			// Dirt does not stick in what is only a line drawn on glass.
			hold := textures.Mix(matter.Hold, 1, groove*smoothstep(0.1, 0.25, matter.Hold))
			texel := (*[4]uint8)(into[4*x:])
			texel[0], texel[1], texel[2] = textures.SRGBByte(color.x), textures.SRGBByte(color.y), textures.SRGBByte(color.z)
			texel[3] = uint8(hold*255 + 0.5)
		}
	}
}

// agedColor is what a colour turns into. Detail is how much lighter or darker it is than its surroundings.
func agedColor(own vec, detail float32, matter *Matter) vec {
	b := &matter.Revealed
	grey := luminance(own) * b.Greying
	kept := vec{grey, grey, grey}.along(own, 1-b.Greying).times((1 - b.Darkening) * (1 - b.Cover))
	// Weather raises the grain, since the soft wood between its lines wears away.
	raised := textures.Mix(1, detail, 0.7*b.Grain)
	return kept.along(vec{matter.Under[0], matter.Under[1], matter.Under[2]}, detail*b.Cover).times(raised)
}

// findDips finds how sharply the relief's normals close in on each texel of a row, as they do at the bottom of a joint.
func (a *ageing) findDips(dips []float32, scratch *[3]Row, y int) {
	if a.Relief == nil || a.Relief.IsFlat() {
		return
	}
	for k, row := range scratch {
		row.Read(a.Relief, textures.Within(y+(k-1)*a.step, a.Height, a.Wrap[1]))
	}
	above, level, below := scratch[0], scratch[1], scratch[2]
	for x := range dips {
		left := level[textures.Within(x-a.step, a.Width, a.Wrap[0])]
		right := level[textures.Within(x+a.step, a.Width, a.Wrap[0])]
		closing := int(left[0]) - int(right[0]) + int(below[x][1]) - int(above[x][1])
		dips[x] = smoothstep(0.12, 0.7, float32(closing)/127)
	}
}

// split is 1 in the thin cracks that run the way the picture's own lines do.
func (a *ageing) split(x, y int) float32 {
	// Whole periods of the lattice span the picture, so that the splits tile with it.
	across, along := float32(x)/float32(a.Width)*latticeSide, float32(y)/float32(a.Height)*latticeSide
	leaning := a.upright.value(y*a.Width + x)
	if leaning < 0 {
		across, along = along, across
	}
	noise := sharedLattice()
	cracks := 0.65*noise.flat(12*across, along, 0) + 0.35*noise.flat(5*across, along, 9)
	return smoothstep(0.62, 0.85, cracks) * smoothstep(0, 0.004, textures.Abs(leaning))
}
