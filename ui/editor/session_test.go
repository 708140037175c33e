package editor

import (
	"context"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"patina/assets/shapes"
	"patina/materials"
	"patina/materials/layers"
	"patina/stack"
	"patina/stack/bake"
	"patina/textures"
)

// rig draws a frame only when the session asks, so work that forgets to wake the window fails.
type rig struct {
	*Session
	t     *testing.T
	woken chan struct{}
}

func newRig(t *testing.T) rig {
	r := rig{t: t, woken: make(chan struct{}, 1)}
	r.Session = New(Options{Folder: t.TempDir(), Wake: func() {
		select {
		case r.woken <- struct{}{}:
		default:
		}
	}})
	t.Cleanup(func() {
		if err := r.Close(); err != nil {
			t.Error(err)
		}
	})
	d := stack.New("Cube", shapes.Cube())
	d.Objects[0].Resize(64)
	r.Replace(d, "")
	return r
}

func (r rig) settle() {
	r.t.Helper()
	for !r.Settled() {
		select {
		case <-r.woken:
			r.Update()
		case <-time.After(time.Minute):
			r.t.Fatal("the session is neither settled nor working")
		}
	}
}

// awaitListedJob returns the first job that the user could cancel.
func (r rig) awaitListedJob() *Job {
	r.t.Helper()
	for len(r.Jobs.List) == 0 {
		if r.Settled() {
			r.t.Fatal("no job was offered for cancelling")
		}
		<-r.woken
		r.Update()
	}
	return r.Jobs.List[0]
}

func (r rig) setPurity(level uint8) {
	r.Edit("Purity", func(d *stack.Document) {
		d.Materials[0].Layers[0].Set(materials.Purity, layers.Flat(float32(level)/255))
	})
}

func (r rig) purity() uint8 { return r.Composite().Materials[0][materials.OpticsMap].At(0, 0)[1] }

func TestBackgroundBakingIsNoUnsavedWorkAndThenAllIsIdle(t *testing.T) {
	r := newRig(t)
	r.settle()
	if steps, _ := r.History.Steps(); bake.Lacks(r.Document()) || r.History.Unsaved() || len(steps) != 1 {
		t.Errorf("lacks %v, unsaved %v, %d steps", bake.Lacks(r.Document()), r.History.Unsaved(), len(steps))
	}
	r.Update()
	if !r.Settled() {
		t.Error("a frame with no change started work")
	}
}

func TestTheCompositeEndsOnTheLastOfAnyEdits(t *testing.T) {
	r := newRig(t)
	random := rand.New(rand.NewPCG(3, 4))
	for range 20 {
		for range random.IntN(6) {
			r.setPurity(uint8(random.IntN(256)))
			if random.IntN(2) == 0 {
				r.Update()
			}
		}
		steps, _ := r.History.Steps()
		r.Go(random.IntN(len(steps)))
		r.settle()
		if want := r.Document().Materials[0].Layers[0].Channels[materials.Purity].Value[0] * 255; r.purity() != uint8(want+0.5) {
			t.Fatalf("the composite has %d and the document %v", r.purity(), want)
		}
	}
}

func TestASlowEditKeepsOneMadeMeanwhile(t *testing.T) {
	r := newRig(t)
	r.Rework("Rename", func(_ context.Context, d *stack.Document, _ stack.Progress) (*stack.Document, []string, error) {
		d = d.Clone()
		d.Name = "Renamed"
		return d, nil, nil
	})
	r.setPurity(7)
	r.settle()
	if r.Document().Name != "Renamed" || r.purity() != 7 {
		t.Errorf("name %q, Purity %d", r.Document().Name, r.purity())
	}
}

func TestACancelledSimulationRestsUntilTheNextEdit(t *testing.T) {
	r := newRig(t)
	r.settle()
	r.Edit("Rain", func(d *stack.Document) { d.Weather.Climate.Rain /= 2 })
	r.awaitListedJob().Cancel()
	r.settle()
	if !r.Composite().Coarse {
		t.Error("the simulation went on")
	}
	r.setPurity(7)
	r.settle()
	if !isExact(r.Composite(), r.Document()) || r.purity() != 7 {
		t.Errorf("after an edit, coarse is %v and Purity is %d", r.Composite().Coarse, r.purity())
	}
}

func TestAnEditIsShownThoughTheDraftBeforeItIsCancelled(t *testing.T) {
	r := newRig(t)
	r.settle()
	r.compositing.Reset()
	r.Update()
	draft := r.awaitListedJob()
	if !r.Composite().LacksWeather {
		t.Fatal("the listed job is not a draft")
	}
	r.setPurity(7)
	draft.Cancel()
	r.settle()
	if r.purity() != 7 {
		t.Errorf("Purity is shown as %d", r.purity())
	}
}

func TestJobsEndQuietlyWhenCancelledAndLoudlyOnAFault(t *testing.T) {
	r := newRig(t)
	r.Jobs.Start("Waiting", func(ctx context.Context, _ stack.Progress) (func(), error) {
		<-ctx.Done()
		return func() { t.Error("a cancelled job finished") }, nil
	}).Cancel()
	r.Jobs.Start("Dividing", func(context.Context, stack.Progress) (func(), error) {
		textures.Parallel(8, func(int) {
			time.Sleep(time.Millisecond) // so that every core has begun
			panic("by zero")
		})
		return nil, nil
	})
	r.settle()
	if len(r.Messages.List) != 1 || !strings.HasPrefix(r.Messages.List[0].Text, "Dividing failed: a fault in Patina: by zero") {
		t.Errorf("messages: %v", r.Messages.List)
	}
}
