package weather

import (
	"context"

	"patina/materials"
	"patina/textures"
)

// Surface is a material's texels. Each texture has the makeup's size or is 1×1.
type Surface struct {
	Albedo, Optics *textures.Tiled
	// Relief is nil where it does not lie as the albedo does.
	Relief *textures.Tiled
	// BelowAlbedo and BelowOptics are those of the layers under any coatings, or nil.
	BelowAlbedo, BelowOptics *textures.Tiled
}

// SeenAt is the colour seen at a texel.
func SeenAt(albedo, optics *textures.Tiled, x, y int) (seen materials.RGB) {
	stored, coat := TexelOf(albedo, x, y), TexelOf(optics, x, y)
	mspec := float32(coat[0]) / 255
	darkening := float32(coat[1]) / 255 * trappedByGloss[coat[2]] * (1 - mspec)
	for c := range seen {
		linear := textures.LinearOfByte[stored[c]]
		seen[c] = linear * (1 - darkening) / (1 - darkening*linear)
	}
	return seen
}

var trappedByGloss = func() (table [256]float32) {
	for gloss := range table {
		table[gloss] = materials.Trapped(1, float32(gloss)/255)
	}
	return table
}()

// TexelOf reads a texture that may be 1×1.
func TexelOf(t *textures.Tiled, x, y int) [4]uint8 {
	if t.IsFlat() {
		return [4]uint8(t.Tiles[0][:])
	}
	return t.At(x, y)
}

// Aged makes the aged texture: the colour under a break, and how well each texel holds dirt.
func Aged(ctx context.Context, s Surface, makeup *Makeup) (*textures.Bytes, error) {
	grey := newGreyPicture(makeup.Grid, makeup.Wrap)
	grey.fill(func(x, y int) float32 { return SeenAt(s.Albedo, s.Optics, x, y).Luminance() })
	scale := max(max(makeup.Width, makeup.Height)/1024, 1)
	around := grey.blurred(4 * scale)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	// A closing finds thin dark lines, where a high-pass would find the outline of a logo too.
	closed := grey.closed(3 * scale)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	splits := grainSplits(grey, makeup, scale)

	out := textures.New[uint8](makeup.Width, makeup.Height)
	textures.Bands(makeup.Height, func(top, bottom int) {
		for y := top; y < bottom && ctx.Err() == nil; y++ {
			for x := range makeup.Width {
				i := y*makeup.Width + x
				matter := &makeup.Matters[makeup.Index[i]]
				own := SeenAt(s.Albedo, s.Optics, x, y)
				if matter.IsLayered {
					own = SeenAt(s.BelowAlbedo, s.BelowOptics, x, y)
				}
				detail := min(max((grey.pix[i]+0.02)/(around.pix[i]+0.02), 0.3), 1.5)
				groove := max(smoothstep(0.12, 0.6, 1-(grey.pix[i]+0.03)/(closed.pix[i]+0.03)), dip(s.Relief, x, y, scale))
				var split float32
				if splits != nil {
					split = splits.pix[i] * matter.Revealed.Grain
				}
				color := agedColor(own, detail, matter).Scale(1 - 0.6*split).SRGB()
				// Dirt does not stick in what is only a line drawn on glass.
				groove *= smoothstep(0.1, 0.25, matter.Hold)
				hold := textures.Mix(matter.Hold, 1, groove)
				*out.At(x, y) = [4]uint8{color[0], color[1], color[2], textures.Quantize[uint8](hold)}
			}
		}
	})
	return out, ctx.Err()
}

// agedColor is what a colour turns into. Detail is how much lighter or darker it is than its surroundings.
func agedColor(own materials.RGB, detail float32, matter *Matter) materials.RGB {
	b := &matter.Revealed
	kept := own.Mix(materials.Grey(own.Luminance()), b.Greying).Scale(1 - b.Darkening)
	// Weather raises the grain, since the soft wood between its lines wears away.
	raised := textures.Mix(1, detail, 0.7*b.Grain)
	return kept.Mix(matter.Under.Scale(detail), b.Cover).Scale(raised)
}

// dip is how sharply a relief's normals close in on a texel, as they do at the bottom of a joint.
func dip(relief *textures.Tiled, x, y, step int) float32 {
	if relief == nil || relief.IsFlat() {
		return 0
	}
	left, right := relief.At(max(x-step, 0), y), relief.At(min(x+step, relief.Width-1), y)
	above, below := relief.At(x, max(y-step, 0)), relief.At(x, min(y+step, relief.Height-1))
	closing := float32(int(left[0])-int(right[0])+int(below[1])-int(above[1])) / 127
	return smoothstep(0.12, 0.7, closing)
}

// grainSplits draws thin cracks that run the way the picture's own lines do. It is nil if nothing in the makeup has a grain.
func grainSplits(grey *greyPicture, makeup *Makeup, scale int) *greyPicture {
	hasGrain := false
	for _, matter := range makeup.Matters {
		hasGrain = hasGrain || matter.Revealed.Grain > 0
	}
	if !hasGrain || grey.IsFlat() {
		return nil
	}
	// This is positive where the picture changes more across than down, so that its lines run down.
	upright := newGreyPicture(grey.Grid, grey.wrap)
	upright.fill(func(x, y int) float32 {
		here := grey.at(x, y)
		return (textures.Abs(grey.at(x+1, y)-here) - textures.Abs(grey.at(x, y+1)-here)) / (here + 0.02)
	})
	upright = upright.blurred(12 * scale)

	noise := sharedLattice()
	splits := newGreyPicture(grey.Grid, grey.wrap)
	splits.fill(func(x, y int) float32 {
		if makeup.Matters[makeup.Index[y*grey.Width+x]].Revealed.Grain == 0 {
			return 0
		}
		// Whole periods of the lattice span the picture, so that the splits tile with it.
		across, along := float32(x)/float32(grey.Width), float32(y)/float32(grey.Height)
		leaning := upright.at(x, y)
		if leaning < 0 {
			across, along = along, across
		}
		fine := noise.value(vec{across * 12 * latticeSide, along * latticeSide, 0.5})
		long := noise.value(vec{across * 5 * latticeSide, along * latticeSide, 9.5})
		return smoothstep(0.58, 0.8, 0.65*fine+0.35*long) * smoothstep(0, 0.004, textures.Abs(leaning))
	})
	return splits
}
