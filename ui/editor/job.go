package editor

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"patina/stack"
)

// progressBeat is how often progress wakes the window. Under software OpenGL
// each frame takes its time from the work itself.
const progressBeat = 200 * time.Millisecond

// Work runs in the background. It must not touch the session, but may return
// a function that does, which is then called in a frame.
type Work func(ctx context.Context, progress stack.Progress) (finish func(), err error)

// Job is work under way, shown with its progress and a cancel button.
type Job struct {
	Label  string
	Cancel context.CancelFunc
	// Lasting marks work that does not belong to the open document.
	Lasting bool

	started         time.Time
	percent, beat   atomic.Int32
	over, succeeded bool
}

// Done is the share of the work that is finished.
func (j *Job) Done() float32 { return float32(j.percent.Load()) / 100 }

// Slow reports whether the job has lasted long enough to be worth showing.
func (j *Job) Slow() bool { return time.Since(j.started) >= progressBeat }

// Running reports whether the job has yet to end. A nil job is not running.
func (j *Job) Running() bool { return j != nil && !j.over }

// Start runs work on the open document. Opening another cancels it. An error becomes a message.
func (s *Session) Start(label string, work Work) *Job { return s.start(s.opened, label, work) }

// StartLasting is Start for work that goes on when another document is opened, such as an export.
func (s *Session) StartLasting(label string, work Work) *Job { return s.start(s.ctx, label, work) }

func (s *Session) start(parent context.Context, label string, work Work) *Job {
	ctx, cancel := context.WithCancel(parent)
	job := &Job{Label: label, Cancel: cancel, Lasting: parent == s.ctx, started: time.Now()}
	s.Jobs = append(s.Jobs, job)
	s.workers.Go(func() {
		defer time.AfterFunc(progressBeat, s.Wake).Stop()
		finish, err := guard(ctx, work, func(done float32) {
			job.percent.Store(int32(done * 100))
			if beat := int32(time.Since(job.started) / progressBeat); job.beat.Swap(beat) != beat {
				s.Wake()
			}
		})
		s.Post(func() {
			defer cancel()
			job.over, s.Jobs = true, slices.DeleteFunc(slices.Clone(s.Jobs), func(j *Job) bool { return j == job })
			switch {
			case ctx.Err() != nil:
			case err != nil:
				s.Fail(fmt.Errorf("%s failed: %w", label, err))
			default:
				if job.succeeded = true; finish != nil {
					finish()
				}
			}
		})
	})
	return job
}

// guard keeps a fault in background work from taking unsaved work down with it.
func guard(ctx context.Context, work Work, progress stack.Progress) (finish func(), err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("a fault in Patina: %v", fault)
		}
	}()
	return work(ctx, progress)
}
