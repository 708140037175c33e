package unwrap

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"patina/textures"
)

// gap is the least distance between charts, in cells of the packing grid. On
// the usual grid that is four texels at 1024.
const (
	gap       = 2
	usualGrid = 512
)

// place takes a chart's flat coordinates to UVs.
type place struct {
	turns  int
	scale  float32
	offset mgl32.Vec2
}

// pack gives every chart a place, at the largest common scale that it finds.
func pack(ctx context.Context, charts []*chart) error {
	slices.SortStableFunc(charts, func(a, b *chart) int { return cmp.Compare(b.bulk(), a.bulk()) })
	// Many charts get a finer grid, or their gaps would fill it.
	side := max(usualGrid, int(16*math.Sqrt(float64(len(charts)))))
	guess, tooLarge := firstScale(charts, side)
	// A few charts are cheap to try again, and gain most by it.
	rounds := min(2+200/(len(charts)+1), 5)
	var best attempt
	for round := 0; round < rounds || best.places == nil; round++ {
		if err := ctx.Err(); err != nil {
			return err
		}
		// Two at a time, whatever the machine, so that all get the same UVs.
		scales := [2]float32{guess, guess * 0.95}
		if best.places != nil {
			most := min(tooLarge, best.scale*1.1)
			scales = [2]float32{textures.Mix(best.scale, most, 2.0/3), textures.Mix(best.scale, most, 1.0/3)}
		}
		var tries [2]attempt
		textures.Parallel(len(tries), func(i int) { tries[i] = try(charts, side, scales[i]) })
		for _, a := range tries {
			if a.height > side && a.scale > best.scale {
				tooLarge, guess = a.scale, a.filling(side)
			} else if a.scale > best.scale {
				best = a
			}
		}
	}
	for i, c := range charts {
		c.place = best.places[i]
	}
	return nil
}

// bulk orders charts for packing. Length counts too, since a strip is hard to place late.
func (c *chart) bulk() float32 { return c.size[0] * (c.size[1] + c.size[0]/8) }

// firstScale estimates the cells to a model unit that fill the grid, and
// returns too the most at which every chart fits.
func firstScale(charts []*chart, side int) (scale, largest float32) {
	const rim, usualFill = gap + 1, 0.88
	area, girth, longest := 1e-30, 0.0, 1e-15
	for _, c := range charts {
		area += float64(c.area+c.size[0]*c.size[1]) / 2
		girth += rim * float64(c.size[0]+c.size[1])
		longest = max(longest, float64(c.size[0]))
	}
	room := usualFill*float64(side*side) - rim*rim*float64(len(charts))
	largest = float32(float64(side-gap-1) / longest)
	return min(largest, float32(2*room/(girth+math.Sqrt(girth*girth+4*area*room)))), largest
}

// attempt is the charts packed at one scale into a strip as wide as the grid.
type attempt struct {
	scale  float32
	height int
	places []place
}

// filling is the scale at which the strip would likely be square.
func (a attempt) filling(side int) float32 {
	return a.scale * float32(math.Sqrt(float64(side)/float64(max(a.height, 1))))
}

func try(charts []*chart, side int, scale float32) attempt {
	strip, places := newStrip(side), make([]place, len(charts))
	var shapes [4]shape
	for i, c := range charts {
		shapes[0].draw(c, scale, 0)
		shapes[1].draw(c, scale, 1)
		turned := shapes[:2]
		if c.area < 0.9*c.size[0]*c.size[1] {
			shapes[2].draw(c, scale, 2)
			shapes[3].draw(c, scale, 3)
			turned = shapes[:]
		}
		turns, at := strip.insert(turned)
		offset := mgl32.Vec2{float32(at.X) + gap/2, float32(at.Y) + gap/2}
		places[i] = place{turns, scale / float32(side), offset.Mul(1 / float32(side))}
	}
	return attempt{scale, len(strip.rows), places}
}
