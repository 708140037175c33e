// Package pen holds what a tablet says and Gio's pointer events leave out.
package pen

import (
	"slices"
	"sync"
	"time"

	"gioui.org/f32"
)

// Reading is the state of the pointer at one moment.
type Reading struct {
	// Time is on the clock of the pointer events.
	Time time.Duration
	// Pressure runs from 0 to 1. A mouse or a finger always has 1.
	Pressure float32
	// Hovering is set, with At in window pixels, for a pen over the tablet whose moves Gio does not deliver.
	Hovering bool
	At       f32.Point
}

// remembered is some seconds of a tablet's readings, which outlasts any wait for a frame.
const remembered = 1024

// Log keeps the latest readings. The zero value is ready, for any goroutine.
type Log struct {
	mu       sync.Mutex
	readings []Reading
}

// Add notes a reading, which must be no earlier than the last.
func (l *Log) Add(r Reading) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.readings) == 2*remembered {
		l.readings = slices.Delete(l.readings, 0, remembered)
	}
	l.readings = append(l.readings, r)
}

// PressureAt is the pressure at the time of a pointer event.
func (l *Log) PressureAt(when time.Duration) float32 {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, r := range slices.Backward(l.readings) {
		// Both systems count milliseconds in 32 bits, which wrap after 49 days.
		if int32(when.Milliseconds()-r.Time.Milliseconds()) >= 0 {
			return r.Pressure
		}
	}
	return 1
}

// Hover says where a pen is that Gio knows nothing of.
func (l *Log) Hover() (at f32.Point, hovering bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.readings) == 0 {
		return f32.Point{}, false
	}
	last := l.readings[len(l.readings)-1]
	return last.At, last.Hovering
}
