package dxt

import "sync"

// bc7Plan lists the rounds of one quality, for blocks whose alpha is all 255 and for the rest.
type bc7Plan struct{ opaque, translucent []bc7Round }

// bc7Round is some trials, for the blocks that earlier rounds left with a cost over some figure.
type bc7Round struct {
	over   int64
	trials []trial
}

var bc7Plans = sync.OnceValue(func() *[3]bc7Plan {
	return &[3]bc7Plan{Fast: newPlan(planFast), Normal: newPlan(planNormal), Best: newPlan(planBest)}
})

// The guesses that a line may start from. Those that leave ranks unused suit smooth blocks,
// and the one that runs past both ends suits noise.
var (
	oneGuess         = []guess{{0, 1, 1}}
	oneGuessTwice    = []guess{{0, 1, 2}}
	twoGuesses       = []guess{{0, 1, 1}, {0.2, 1, 1}}
	smoothGuesses    = []guess{{0, 1, 1}, {0.2, 1, 1}, {0, 0.8, 1}, {0.13, 0.87, 1}}
	mixedGuesses     = []guess{{0, 1, 2}, {0.2, 1, 1}, {0, 0.8, 1}, {-0.16, 1.16, 1}}
	manyMixedGuesses = []guess{
		{0, 1, 2}, {0.07, 1, 1}, {0, 0.93, 1}, {0.2, 1, 1}, {0, 0.8, 1}, {0.33, 1, 1}, {0, 0.67, 1}, {-0.16, 1.16, 1}, {0.13, 0.87, 1},
	}
	everySmoothGuess = []guess{
		{0, 1, 2}, {0.07, 1, 1}, {0, 0.93, 1}, {0.2, 1, 1}, {0, 0.8, 1}, {0.33, 1, 1}, {0, 0.67, 1}, {0.5, 1, 1}, {0, 0.5, 1},
		{0.13, 0.87, 1}, {0.27, 0.73, 1}, {0.4, 0.6, 1},
	}
)

func planFast(p *planner) {
	p.oneLine(oneGuess)
	if p.hasAlpha() {
		p.oneApart(5, 0, oneGuess, alpha)
		// Mode 4's coarser ends pay for finer indices, which is what a busy block lacks.
		p.whereOffBy(2.4)
		p.oneApart(4, 0, oneGuess, alpha)
		p.oneApart(4, 1, oneGuess, red, green, alpha)
		return
	}
	p.whereOffBy(0.85)
	p.oneApart(5, 0, oneGuess, red, green, blue)
	p.whereOffBy(3.2)
	p.shortlist(2, 16)
	p.partitioned(1, 1, oneGuess)
}

func planNormal(p *planner) {
	p.oneLine(smoothGuesses)
	p.oneApart(5, 0, twoGuesses, p.channels...)
	p.oneApart(4, 0, oneGuess, p.channels...)
	p.shortlist(2, 64)
	if p.hasAlpha() {
		p.oneApart(4, 1, oneGuess, p.channels...)
		p.partitioned(7, 1, oneGuess)
		return
	}
	p.partitioned(1, 1, oneGuessTwice)
	p.partitioned(3, 1, twoGuesses)
}

func planBest(p *planner) {
	p.oneLine(everySmoothGuess)
	p.oneApart(5, 0, mixedGuesses, p.channels...)
	p.oneApart(4, 0, mixedGuesses, p.channels...)
	p.oneApart(4, 1, mixedGuesses, p.channels...)
	p.shortlist(2, 64)
	if p.hasAlpha() {
		p.partitioned(7, 2, mixedGuesses)
		return
	}
	// Grey maps need the most guesses, since an opaque block has only the odd levels of mode 6.
	p.partitioned(1, 3, manyMixedGuesses)
	p.partitioned(3, 3, mixedGuesses)
	p.shortlist(3, 16) // all that mode 0 has
	p.partitioned(0, 3, mixedGuesses)
	p.shortlist(3, 64)
	p.partitioned(2, 2, twoGuesses)
}

func newPlan(fill func(*planner)) bc7Plan {
	opaque := planner{channels: []int{red, green, blue}, rounds: make([]bc7Round, 1)}
	translucent := planner{channels: []int{red, green, blue, alpha}, rounds: make([]bc7Round, 1)}
	fill(&opaque)
	fill(&translucent)
	return bc7Plan{opaque.rounds, translucent.rounds}
}

// planner adds trials to the last of some rounds.
type planner struct {
	channels []int
	rounds   []bc7Round
	// pending are the partitions to shortlist before the next trial that needs them.
	pending []partition
}

func (p *planner) hasAlpha() bool { return len(p.channels) == 4 }

// whereOffBy starts a round for the blocks whose colours are still out by some levels, as a root mean square.
func (p *planner) whereOffBy(levels float64) {
	const values, weight = 3 * 16, 16 * 16
	p.rounds = append(p.rounds, bc7Round{over: int64(levels * levels * values * weight)})
}

func (p *planner) add(t trial) {
	last := &p.rounds[len(p.rounds)-1]
	last.trials = append(last.trials, t)
}

// oneLine tries mode 6.
func (p *planner) oneLine(guesses []guess) {
	p.add(inSubsets(6, p.channels, guesses))
}

// oneApart tries mode 4 or 5 with each of some channels apart in turn.
func (p *planner) oneApart(mode, selector int, guesses []guess, channels ...int) {
	for _, apart := range channels {
		p.add(withOneApart(mode, selector, apart, p.channels, guesses))
	}
}

// shortlist ranks the first count partitions into so many subsets, for the trials that follow.
func (p *planner) shortlist(subsets, count int) { p.pending = firstPartitions(subsets, count) }

// partitioned tries a mode with each of the count best partitions.
func (p *planner) partitioned(mode, count int, guesses []guess) {
	for place := range count {
		t := inSubsets(mode, p.channels, guesses)
		t.place = place
		t.partitions = p.pending
		p.pending = nil
		p.add(t)
	}
}
