package editor

import (
	"context"
	"errors"
	"slices"
	"testing"
	"time"

	"patina/stack"
)

// doubler is a Derived whose computations end only when the test lets them. A negative key fails.
type doubler struct {
	*Derived[int, int]
	rig     rig
	release chan struct{}
	begun   []int
}

func newDoubler(t *testing.T) *doubler {
	d := &doubler{rig: newRig(t), release: make(chan struct{}, 8)}
	d.rig.settle()
	d.Derived = Derive(d.rig.Session, "Doubling", func(ctx context.Context, key int, _ stack.Progress) (int, error) {
		d.rig.Post(func() { d.begun = append(d.begun, key) })
		select {
		case <-ctx.Done():
			return 0, ctx.Err()
		case <-d.release:
		}
		if key < 0 {
			return 0, errors.New("it is negative")
		}
		return 2 * key, nil
	})
	return d
}

// wantUntil draws frames that want a key.
func (d *doubler) wantUntil(key int, done func() bool) {
	d.rig.t.Helper()
	for d.Want(key); !done(); d.Want(key) {
		select {
		case <-d.rig.woken:
			d.rig.Update()
		case <-time.After(time.Minute):
			d.rig.t.Fatalf("stuck after beginning %v", d.begun)
		}
	}
}

func (d *doubler) idle() bool { return !d.Running() }

func TestDerivedFinishesItsWorkThenSkipsToTheNewestKey(t *testing.T) {
	d := newDoubler(t)
	d.Want(1)
	d.Want(2)
	d.release <- struct{}{}
	d.wantUntil(3, func() bool { return d.Latest() == 2 })
	if _, ok := d.Get(3); ok {
		t.Error("an earlier key's result was given as this one's")
	}
	d.release <- struct{}{}
	d.wantUntil(3, d.idle)
	if got, _ := d.Get(3); got != 6 || !slices.Equal(d.begun, []int{1, 3}) {
		t.Errorf("got %d, after beginning %v", got, d.begun)
	}
}

func TestDerivedAbandonsWorkAndCanReturnToItsKey(t *testing.T) {
	d := newDoubler(t)
	d.Abandon = Always[int]
	d.Want(1)
	d.Want(2)
	d.wantUntil(1, func() bool { return len(d.begun) == 2 })
	d.release <- struct{}{}
	d.wantUntil(1, d.idle)
	if d.Latest() != 2 || len(d.rig.Messages.List) > 0 {
		t.Errorf("got %d, with messages %v", d.Latest(), d.rig.Messages.List)
	}
}

func TestDerivedDoesNotRepeatWhatFailedOrTheUserCancelled(t *testing.T) {
	d := newDoubler(t)
	d.Listed = true
	d.release <- struct{}{}
	d.wantUntil(-1, d.idle)
	if !d.Failed() || len(d.rig.Messages.List) != 1 {
		t.Errorf("failed is %v, with messages %v", d.Failed(), d.rig.Messages.List)
	}
	d.Want(1)
	d.rig.Jobs.List[0].Cancel()
	d.wantUntil(2, d.idle)
	d.Want(2)
	if d.Running() || !slices.Equal(d.begun, []int{-1, 1}) {
		t.Errorf("running is %v, after beginning %v", d.Running(), d.begun)
	}
}

func TestDerivedIsResetWhenUnreadUnlessKeptAndAlwaysOnOpening(t *testing.T) {
	for _, keep := range []bool{false, true} {
		d := newDoubler(t)
		d.Keep = keep
		d.release <- struct{}{}
		d.wantUntil(1, d.idle)
		d.rig.Update()
		d.rig.Update()
		if kept := d.Latest() == 2; kept != keep {
			t.Errorf("with Keep %v, an unread result is %d", keep, d.Latest())
		}
		d.Want(2)
		d.rig.Replace(d.rig.Document(), "")
		if d.Latest() != 0 || d.Running() {
			t.Errorf("with Keep %v, opening left %d, and running is %v", keep, d.Latest(), d.Running())
		}
	}
}
