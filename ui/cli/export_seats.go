package cli

import (
	"context"
	"sync/atomic"

	"golang.org/x/sync/semaphore"
)

// seatTexels is a 2K material and a 2K object, whose export takes some 250 MB.
const seatTexels = 2 * 2048 * 2048

// seats shares out a machine, with one seat for each core. A small source is
// mostly one core's work and takes one. A large one keeps many cores busy and
// takes as many, so memory follows the number of cores or the largest source.
type seats struct {
	free  *semaphore.Weighted
	count int64
	// guess is what the last source took, since the size of the next is not known until it is open.
	guess atomic.Int64
}

func newSeats(cores int) *seats {
	s := &seats{free: semaphore.NewWeighted(int64(cores)), count: int64(cores)}
	s.guess.Store(max(s.count/4, 1))
	return s
}

// booking is the seats of one source.
type booking struct {
	*seats
	held int64
}

// book waits for room to open a source.
func (s *seats) book(ctx context.Context) (*booking, error) {
	b := &booking{seats: s}
	return b, b.hold(ctx, s.guess.Load())
}

// fit waits for room to export a source of some texels.
func (b *booking) fit(ctx context.Context, texels int) error {
	wanted := min(max(int64(texels+seatTexels/2)/seatTexels, 1), b.count)
	b.guess.Store(wanted)
	return b.hold(ctx, wanted)
}

func (b *booking) hold(ctx context.Context, wanted int64) error {
	if wanted > b.held {
		b.leave() // or two that grew could wait for each other
		if err := b.free.Acquire(ctx, wanted); err != nil {
			return err
		}
	} else {
		b.free.Release(b.held - wanted)
	}
	b.held = wanted
	return nil
}

func (b *booking) leave() {
	b.free.Release(b.held)
	b.held = 0
}
