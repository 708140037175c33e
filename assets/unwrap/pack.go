package unwrap

import (
	"cmp"
	"context"
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"patina/textures"
)

// grid is the square of cells that charts are packed on.
type grid struct {
	side int
	// gap is the least distance between charts. Rounding adds about a cell.
	gap int
	// lookBack limits how far up a place is looked for.
	lookBack int
}

// manyCharts is where the grid starts to get finer, lest the gaps fill it, and the search shorter.
const manyCharts = 1000

// newGrid makes a grid whose gaps are some texels of a 1024 texture wide.
func newGrid(charts, gapTexels int) grid {
	side := max(2048/gapTexels, int(12*math.Sqrt(float64(charts))))
	return grid{side: side, gap: 2, lookBack: side * manyCharts / max(charts, 1)}
}

// place takes a chart's flat coordinates to UVs.
type place struct {
	turns         int
	scale, offset mgl32.Vec2
}

// A strip that is nearly square is stretched to fit. So little does not show,
// and it saves a long search for the exact scale.
const (
	mostStretch  = 1.06
	leastStretch = 0.98
)

// pack gives every chart a place at the largest common scale that it finds, and
// returns the share of the texture that they cover.
func pack(ctx context.Context, charts []*chart, gapTexels int) (coverage float32, err error) {
	slices.SortStableFunc(charts, byPriority)
	g := newGrid(len(charts), gapTexels)
	guess, largest := g.firstScale(charts)
	// A few charts are cheap to try again, and gain most by it.
	rounds := min(2+100/(len(charts)+1), 4)
	if len(charts) > manyCharts {
		rounds = 1
	}
	var best attempt
	for round := 0; best.places == nil || round < rounds; round++ {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		// Two at a time, whatever the machine, so that all get the same UVs.
		scales := [2]float32{guess * 1.015, guess * 0.985}
		var tries [2]attempt
		textures.Parallel(len(tries), func(i int) { tries[i] = g.try(charts, min(scales[i], largest)) })
		for _, a := range tries {
			if a.stretch() >= leastStretch && a.score() > best.score() {
				best = a
			}
		}
		// The last charts spread to fill what room there is, so a fit may hide a larger one.
		guess = max((tries[0].filling()+tries[1].filling())/2, 1.03*best.scale)
	}
	for i, c := range charts {
		c.place = best.placeOf(i)
		coverage += c.area * c.place.scale[0] * c.place.scale[1]
	}
	return coverage, nil
}

func byPriority(a, b *chart) int { return cmp.Compare(b.priority(), a.priority()) }

// priority orders charts for packing. Length counts too, since a strip is hard to place late.
func (c *chart) priority() float32 { return c.size[0] * (c.size[1] + c.size[0]/8) }

// firstScale estimates the cells to a model unit that fill the grid, and
// returns too the most at which every chart fits.
func (g grid) firstScale(charts []*chart) (scale, largest float32) {
	const usualFill = 0.9
	padding := float64(g.gap + 1)
	area := 1e-30
	perimeter := 0.0
	longest := 1e-15
	for _, c := range charts {
		area += float64(c.area+c.size[0]*c.size[1]) / 2
		perimeter += padding * float64(c.size[0]+c.size[1])
		longest = max(longest, float64(c.size[0]))
	}
	room := usualFill*float64(g.side*g.side) - padding*padding*float64(len(charts))
	// This solves area·scale² + perimeter·scale = room.
	scale = float32(2 * room / (perimeter + math.Sqrt(perimeter*perimeter+4*area*room)))
	largest = float32(float64(g.side-g.gap-1) / longest)
	return scale, largest
}

// attempt is the charts packed at one scale into a strip as wide as the grid.
type attempt struct {
	side, height int
	scale        float32
	// places are in cells.
	places []place
}

func (a attempt) stretch() float32 { return float32(a.side) / float32(max(a.height, 1)) }

// score is in proportion to the coverage.
func (a attempt) score() float32 { return a.scale * a.scale * min(a.stretch(), mostStretch) }

// filling is the scale at which the strip would likely be square.
func (a attempt) filling() float32 { return a.scale * textures.Sqrt(a.stretch()) }

func (a attempt) placeOf(i int) place {
	p := a.places[i]
	u := 1 / float32(a.side)
	v := min(a.stretch(), mostStretch) / float32(a.side)
	return place{p.turns, mgl32.Vec2{a.scale * u, a.scale * v}, mgl32.Vec2{p.offset[0] * u, p.offset[1] * v}}
}

func (g grid) try(charts []*chart, scale float32) attempt {
	return g.fill(strip{grid: g, resume: map[image.Point]image.Point{}}, charts, scale)
}

func (g grid) fill(strip strip, charts []*chart, scale float32) attempt {
	places := make([]place, len(charts))
	var (
		shapes     [4]shape
		rasterizer rasterizer
	)
	for i, c := range charts {
		rasterizer.draw(&shapes[0], c, scale, 0, g.gap)
		rasterizer.draw(&shapes[1], c, scale, 1, g.gap)
		turned := shapes[:2]
		if c.area < 0.9*c.size[0]*c.size[1] {
			shapes[2].halfTurn(&shapes[0])
			shapes[3].halfTurn(&shapes[1])
			turned = shapes[:]
		}
		turns, at := strip.insert(turned)
		offset := mgl32.Vec2{float32(at.X) + float32(g.gap)/2, float32(at.Y) + float32(g.gap)/2}
		if turns >= 2 {
			// A half turn moves the unused part of the last cells to the front.
			sh := &shapes[turns]
			size := turnedSize(c.size.Mul(scale), turns)
			offset = offset.Add(mgl32.Vec2{float32(sh.width-g.gap) - size[0], float32(sh.height-g.gap) - size[1]})
		}
		places[i] = place{turns: turns, offset: offset}
	}
	return attempt{g.side, len(strip.rows), scale, places}
}
