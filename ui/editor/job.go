package editor

import (
	"context"
	"fmt"
	"slices"
	"strings"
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

// Job is work under way.
type Job struct {
	Label string
	// Lasting marks work whose files the user is waiting for.
	Lasting bool

	cancel          context.CancelFunc
	started         time.Time
	percent, beat   atomic.Int32
	over, succeeded bool
}

// Cancel stops the work and drops its result. A nil job has none to stop.
func (j *Job) Cancel() {
	if j != nil {
		j.cancel()
	}
}

// Done is the share of the work that is finished.
func (j *Job) Done() float32 { return float32(j.percent.Load()) / 100 }

// Slow reports whether the job has lasted long enough to be worth showing.
func (j *Job) Slow() bool { return time.Since(j.started) >= progressBeat }

// Running reports whether the job has yet to end. A nil job is not running.
func (j *Job) Running() bool { return j != nil && !j.over }

// Start runs work on the open document, with its progress and a cancel button
// on show. Opening another document cancels it. An error becomes a message.
func (s *Session) Start(label string, work Work) *Job { return s.list(s.start(s.opened, label, work)) }

// StartChore is Start for work that goes on when another document is opened.
func (s *Session) StartChore(label string, work Work) *Job {
	return s.list(s.start(s.ctx, label, work))
}

// StartLasting is StartChore for work that quitting would spoil, such as an export.
func (s *Session) StartLasting(label string, work Work) *Job {
	job := s.StartChore(label, work)
	job.Lasting = true
	return job
}

// StartUnseen is Start for work that only keeps a view up with the document, and so is not among the Jobs.
func (s *Session) StartUnseen(label string, work Work) *Job { return s.start(s.opened, label, work) }

func (s *Session) list(job *Job) *Job {
	s.Jobs = append(s.Jobs, job)
	return job
}

func (s *Session) start(parent context.Context, label string, work Work) *Job {
	ctx, cancel := context.WithCancel(parent)
	job := &Job{Label: label, cancel: cancel, started: time.Now()}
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
			cause, _, _ := strings.Cut(fmt.Sprint(fault), "\n")
			err = fmt.Errorf("a fault in Patina: %s", cause)
		}
	}()
	return work(ctx, progress)
}
