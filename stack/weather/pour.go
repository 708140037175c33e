package weather

import (
	"math"
	"sort"
	"sync/atomic"

	"patina/textures"
)

// shower is some drops to let run down the model.
type shower struct {
	// source says how many start on each unit of area.
	source []float32
	// density scales how many drops stand for all that water.
	density float32
	// reach is about how far a drop runs before it has shed all that it carries.
	reach float32
	// gate says how much of the water each stretch of a ledge lets over, which bunches it into streaks.
	gate func(at vec) float32
	// refills makes every ledge load a drop again.
	refills bool
}

// sediment is what drops have left on each texel of the atlas. It is in whole numbers, so that the order of the drops changes nothing.
type sediment struct {
	trails, pools []atomic.Uint32
}

const (
	// trailUnit is the count that a drop with a full load leaves over the length of the model.
	trailUnit = 1 << 19
	mostSteps = 120
	// mostLevelSteps is how long a drop crosses flats before it stands.
	mostLevelSteps = 30
)

// pour runs a shower. It returns what it leaves on slopes and where it comes to rest, both for each unit of area.
func (s *Site) pour(water shower) (trails, pools []float32) {
	running := make([]float32, len(s.surfels))
	var total float64
	for i, amount := range water.source {
		total += float64(amount * s.surfels[i].area)
		running[i] = float32(total)
	}
	if total <= 0 {
		return make([]float32, len(s.surfels)), make([]float32, len(s.surfels))
	}
	// Streaks are lines, so the drops that they need grow only with the side of the texture.
	drops := int(float64(water.density)*math.Sqrt(float64(len(s.surfels)))) + 1
	left := &sediment{make([]atomic.Uint32, len(s.surfelAt)), make([]atomic.Uint32, len(s.surfels))}
	inRuns(drops, func(from, to int) {
		for drop := from; drop < to; drop++ {
			share := float32((float64(drop) + float64(random(drop, 3))) / float64(drops) * total)
			start := sort.Search(len(running)-1, func(i int) bool { return running[i] > share })
			s.run(drop, int32(start), &water, left)
		}
	})
	load := float32(total / float64(drops))
	trails = s.field(func(_ int, at *surfel) float32 {
		return float32(left.trails[at.texel].Load()) * load / (trailUnit * at.area)
	})
	pools = s.field(func(i int, at *surfel) float32 { return float32(left.pools[i].Load()) * load / at.area })
	return trails, pools
}

// run follows one drop along the links, keeping its place within each texel so that it is not drawn to the grid.
func (s *Site) run(drop int, on int32, water *shower, left *sediment) {
	x, y := s.centre(s.surfels[on].texel)
	x += random(drop, 4) - 0.5
	y += random(drop, 5) - 0.5
	// Many are short and a few long, so that streaks taper.
	length := random(drop, 6)
	length = water.reach * (0.15 + 1.5*length*length)

	var weight, reach, load float32
	levelSteps := 0
	for range mostSteps {
		at, next := &s.surfels[on], &s.links[on]
		level := at.normal.y > 0.93
		switch {
		case next.kind == lost:
			return
		case next.kind == stays || levelSteps > mostLevelSteps:
			left.pools[on].Add(1)
			return
		case level && water.refills:
			levelSteps++
			weight = 0
		case level:
			levelSteps++
			load *= 0.7
		case weight == 0:
			weight = min(water.gate(at.position), 3) + 1e-3
			reach = length * (0.6 + 0.6*textures.Sqrt(weight))
			load = 1
		}

		centreX, centreY := s.centre(at.texel)
		toX, toY := next.x+x-centreX, next.y+y-centreY
		if weight > 0 {
			shed := weight * load * load * next.length * trailUnit
			if next.kind == runs {
				s.smear(left.trails, x, y, toX, toY, shed, random(drop, int(on)))
			} else {
				s.splat(left.trails, x, y, shed)
			}
			if !level {
				load -= next.length / reach
			}
			if load <= 0 {
				return
			}
		}
		x, y = toX, toY
		on = s.surfelUnder(x, y)
		if on == noSurfel {
			x, y = next.x, next.y
			on = s.surfelUnder(x, y)
		}
		if on == noSurfel {
			return
		}
	}
}

// smear spreads an amount along a line, about once a texel. Phase keeps drops from all landing on the same places.
func (a *atlas) smear(into []atomic.Uint32, x, y, toX, toY, amount, phase float32) {
	right, below := toX-x, toY-y
	count := int(0.7*textures.Sqrt(right*right+below*below)) + 1
	share := 1 / float32(count)
	for k := range count {
		along := (float32(k) + phase) * share
		a.splat(into, x+right*along, y+below*along, amount*share)
	}
}

// splat shares an amount among the four texels round a place.
func (a *atlas) splat(into []atomic.Uint32, x, y, amount float32) {
	x, y = x-0.5, y-0.5
	if !(x >= 0 && y >= 0 && x < float32(a.width-1) && y < float32(a.height-1)) {
		return
	}
	column, row := int(x), int(y)
	right, below := x-float32(column), y-float32(row)
	upper := into[row*a.width+column:]
	lower := upper[a.width:]
	upper[0].Add(uint32(amount*(1-right)*(1-below) + 0.5))
	upper[1].Add(uint32(amount*right*(1-below) + 0.5))
	lower[0].Add(uint32(amount*(1-right)*below + 0.5))
	lower[1].Add(uint32(amount*right*below + 0.5))
}

// rainOn finds the run-off. Drops start near rims, so that a sill counts beside a roof.
func (s *Site) rainOn() {
	trails, pools := s.pour(shower{
		source: s.field(func(i int, at *surfel) float32 {
			return s.rain[i] * saturate(at.normal.y-0.05) * (0.12 + s.edge[i] + s.crease[i])
		}),
		density: 110, reach: 0.27, refills: true,
		gate: func(at vec) float32 {
			return exp(0.55*s.lattice.noise(fractal{6, 2, 0.6, 8}, at) + 0.78*s.lattice.noise(fractal{30, 3, 0.8, 14}, at) - 0.7)
		},
	})
	s.soften(trails)

	// The wettest tenth of the slopes counts as half soaked, so that any model streaks about as much.
	var flows histogram
	for i, flow := range trails {
		flows.add(flow/(flow+0.05), s.visible(i)*(1-s.level(&s.surfels[i])))
	}
	usual := flows.quantile(0.9)
	usual = 0.05*usual/(1-usual+1e-6) + 2e-3
	s.runoff = s.field(func(i int, at *surfel) float32 { return trails[i] / (trails[i] + usual) * (1 - s.level(at)) })
	s.soaked = s.spread(s.runoff, 0.014)
	// An even sheet of water, as on a roof, washes off much of what it brings. Streaks keep theirs.
	s.each(func(i int, _ *surfel) { s.runoff[i] = saturate(1.35*s.runoff[i] - 0.55*s.soaked[i]) })
	s.pooled = s.spread(pools, 0.017)
	s.each(func(i int, _ *surfel) { s.pooled[i] /= s.pooled[i] + 0.6 })
}
