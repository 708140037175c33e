package cli

import (
	"context"
	"sync/atomic"

	"golang.org/x/sync/semaphore"
)

// texelsPerCore is a 2K material and a 2K object, whose export takes some 250 MB.
const texelsPerCore = 2 * 2048 * 2048

// coreBudget limits how many sources are exported at once. A small source is
// mostly one core's work and reserves one. A large one keeps many cores busy and
// reserves as many, so memory follows the number of cores or the largest source.
type coreBudget struct {
	free  *semaphore.Weighted
	cores int64
	// guess is what the last source took, since the size of the next is not known until it is open.
	guess atomic.Int64
}

func newCoreBudget(cores int) *coreBudget {
	b := &coreBudget{free: semaphore.NewWeighted(int64(cores)), cores: int64(cores)}
	b.guess.Store(max(b.cores/4, 1))
	return b
}

// reservation is the cores of one source.
type reservation struct {
	budget *coreBudget
	held   int64
}

// reserve waits for room to open a source.
func (b *coreBudget) reserve(ctx context.Context) (*reservation, error) {
	r := &reservation{budget: b}
	return r, r.hold(ctx, b.guess.Load())
}

// resize waits for room to export a source of some texels.
func (r *reservation) resize(ctx context.Context, texels int) error {
	wanted := min(max(int64(texels+texelsPerCore/2)/texelsPerCore, 1), r.budget.cores)
	r.budget.guess.Store(wanted)
	return r.hold(ctx, wanted)
}

func (r *reservation) hold(ctx context.Context, wanted int64) error {
	if wanted > r.held {
		r.release() // or two that grew could wait for each other
		if err := r.budget.free.Acquire(ctx, wanted); err != nil {
			return err
		}
	} else {
		r.budget.free.Release(r.held - wanted)
	}
	r.held = wanted
	return nil
}

func (r *reservation) release() {
	r.budget.free.Release(r.held)
	r.held = 0
}
