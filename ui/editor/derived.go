package editor

import (
	"context"

	"patina/stack"
)

// Derived keeps a slow result up with its input, in the background. Each
// frame, its reader says which key it wants and draws the latest result, which
// may be for an earlier key. One computation runs at a time, and a key that
// failed or that the user cancelled is not tried again until another has been.
//
// It is reset when another document is opened, and when a whole frame passes
// without a call to Want, Get or Latest. Only the frame goroutine may use it.
type Derived[Key comparable, V any] struct {
	// Abandon reports whether to cancel the running computation now that another
	// key is wanted. If it is nil each one finishes, so a drag keeps showing results.
	Abandon func(running, wanted Key) bool
	// Keep holds on to the result while nobody reads it. Work under way is still cancelled.
	Keep bool
	// Listed puts the work among the session's jobs, with its progress and a cancel button.
	Listed bool
	// Awaited makes Session.Settled wait for work that is not Listed.
	Awaited bool

	session    *Session
	label      string
	newCompute func() Compute[Key, V]
	derivedState[Key, V]
}

// derivedState is all that Reset forgets.
type derivedState[Key comparable, V any] struct {
	compute Compute[Key, V]

	job     *Job
	tried   Key
	isTried bool
	// declined is set from when the user cancels the work until more is begun.
	declined bool

	latest    V
	latestKey Key
	hasLatest bool
}

// Compute works out the result for a key. It runs in the background, so all that it reads must be in the key.
type Compute[Key, V any] func(ctx context.Context, key Key, progress stack.Progress) (V, error)

// Derive returns a Derived. The label names the work in the status bar and in error messages.
func Derive[Key comparable, V any](s *Session, label string, compute Compute[Key, V]) *Derived[Key, V] {
	return &Derived[Key, V]{session: s, label: label, newCompute: func() Compute[Key, V] { return compute }}
}

// DeriveWithCache is Derive for work that reuses what it did before, as a compositor
// does. The cache starts as its zero value, and each reset makes a new one.
func DeriveWithCache[Cache any, Key comparable, V any](
	s *Session, label string, compute func(ctx context.Context, cache *Cache, key Key, progress stack.Progress) (V, error),
) *Derived[Key, V] {
	newCompute := func() Compute[Key, V] {
		cache := new(Cache)
		return func(ctx context.Context, key Key, progress stack.Progress) (V, error) {
			return compute(ctx, cache, key, progress)
		}
	}
	return &Derived[Key, V]{session: s, label: label, newCompute: newCompute}
}

// Always is the Abandon policy of a result that is of no use once its key has changed.
func Always[Key any](_, _ Key) bool { return true }

// Want asks for a key's result. Call it in every frame that needs it: the end of a computation brings a frame.
func (d *Derived[Key, V]) Want(key Key) {
	d.session.derived[d] = true
	switch {
	case d.job.Running():
		if d.isTried && key != d.tried && d.Abandon != nil && d.Abandon(d.tried, key) {
			d.cancel()
		}
	case d.Listed && d.isTried && d.job != nil && d.job.cancelled:
		// The user said no, which holds for any listed work that has come to be wanted meanwhile.
		d.job = nil
		d.tried = key
		d.declined = true
	case d.hasLatest && key == d.latestKey:
	case d.isTried && key == d.tried:
	default:
		d.start(key)
	}
}

// Get is Want, and returns the result once it is for that very key.
func (d *Derived[Key, V]) Get(key Key) (_ V, ok bool) {
	d.Want(key)
	if !d.hasLatest || key != d.latestKey {
		var none V
		return none, false
	}
	return d.latest, true
}

// Latest is the newest result, or the zero value before there is one.
func (d *Derived[Key, V]) Latest() V {
	d.session.derived[d] = true
	return d.latest
}

// LatestKey is the key that Latest is for, or the zero value before there is one.
func (d *Derived[Key, V]) LatestKey() Key { return d.latestKey }

// Running reports whether a computation is under way.
func (d *Derived[Key, V]) Running() bool { return d.job.Running() }

// Failed reports whether the last computation ended in an error.
func (d *Derived[Key, V]) Failed() bool { return d.job != nil && d.job.failed }

// Reset cancels any work, and frees the result and the cache.
func (d *Derived[Key, V]) Reset() {
	d.job.Cancel()
	d.derivedState = derivedState[Key, V]{}
	delete(d.session.derived, d)
}

func (d *Derived[Key, V]) start(key Key) {
	if d.compute == nil {
		d.compute = d.newCompute()
	}
	compute := d.compute
	work := func(ctx context.Context, progress stack.Progress) (func(), error) {
		result, err := compute(ctx, key, progress)
		return func() {
			d.latest = result
			d.latestKey = key
			d.hasLatest = true
		}, err
	}
	d.tried = key
	d.isTried = true
	d.declined = false
	if d.Listed {
		d.job = d.session.Jobs.Start(d.label, work)
	} else {
		d.job = d.session.Jobs.StartHidden(d.label, work)
	}
}

// cancel stops the running computation, whose key may be wanted again. The next
// one waits for it to end, since they share the cache.
func (d *Derived[Key, V]) cancel() {
	if d.job.Running() {
		d.job.Cancel()
		d.isTried = false
	}
}

func (d *Derived[Key, V]) unread() {
	if d.Keep {
		d.cancel()
	} else {
		d.Reset()
	}
}

func (d *Derived[Key, V]) awaiting() bool { return d.Awaited && d.Running() }

// derivedSet holds each Derived that is in use, and whether it has been read since the frame began.
type derivedSet map[interface {
	Reset()
	unread()
	awaiting() bool
}]bool

// beginFrame lets go of those that the last frame did not read.
func (set derivedSet) beginFrame() {
	for d, read := range set {
		set[d] = false
		if !read {
			d.unread()
		}
	}
}

func (set derivedSet) awaiting() bool {
	for d := range set {
		if d.awaiting() {
			return true
		}
	}
	return false
}

func (set derivedSet) reset() {
	for d := range set {
		d.Reset()
	}
}
