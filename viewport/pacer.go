package viewport

import (
	"image"
	"math"
	"slices"
	"time"
)

// frameBudget gives 30 frames a second, with time between them for the window to answer. Where
// the window draws itself on the same cores, that shows in the time that a frame takes.
const frameBudget = 29 * time.Millisecond

// pacer chooses the resolution of a moving picture from what recent frames cost.
type pacer struct {
	// pixels is how many fit the budget, or 0 before anything is known.
	pixels float64
	// costs are the last frames' times for each pixel, and lag how far they fell behind the budget.
	costs []float64
	lag   time.Duration
}

// scale returns the share of the full width to draw. It moves in steps, since each new size costs new targets.
func (p *pacer) scale(size image.Point) float32 {
	const steps, fewest = 64, 16
	if p.pixels == 0 {
		return 1
	}
	share := math.Sqrt(p.pixels / float64(size.X*size.Y))
	return float32(min(max(math.Floor(share*steps), fewest), steps) / steps)
}

// record chooses again once the frames are a whole one ahead or behind. One slow
// frame alone never does that, since it may only have been an upload.
func (p *pacer) record(size image.Point, scale float32, took time.Duration) {
	const memory = 16
	p.costs = append(p.costs, float64(max(took, 1))/(float64(size.X*size.Y)*float64(scale*scale)))
	p.lag += min(took-frameBudget, frameBudget*3/4)
	if p.lag.Abs() < frameBudget && len(p.costs) < memory {
		return
	}
	slices.Sort(p.costs)
	p.pixels = float64(frameBudget) / p.costs[(len(p.costs)-1)/2]
	p.costs = p.costs[:0]
	p.lag = 0
}
