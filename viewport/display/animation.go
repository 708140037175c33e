package display

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"time"

	"patina/presets"
	"patina/stack"
	"patina/stack/safefile"
	"patina/textures/animated"
	"patina/textures/memory"
	"patina/viewport"
)

// Motion is what changes in an animation, besides flames and flicker.
type Motion string

// The motions.
const (
	// Turntable goes once round the camera's target.
	Turntable Motion = "turntable"
	// Life goes from peak to dead.
	Life Motion = "life"
	// OnlyTime moves nothing else.
	OnlyTime Motion = "time"
)

// Animation is a loop of pictures.
type Animation struct {
	Motion Motion
	Frames int
	// Samples is for each frame.
	Samples int
}

// FramesPerSecond is one of the few rates that a GIF can hold.
const FramesPerSecond = 25

// DefaultFrames is four seconds' worth.
const DefaultFrames = 4 * FramesPerSecond

// at is the state in one frame.
func (a Animation) at(s State, frame int) State {
	s.Time += float32(frame) / FramesPerSecond
	switch a.Motion {
	case Turntable:
		s.Camera = s.Camera.Orbit(360*float32(frame)/float32(a.Frames), 0)
	case Life:
		s.LineUp = false
		s.Age = float32(presets.Dead) * float32(frame) / float32(max(a.Frames-1, 1))
	}
	return s
}

// delay rests on both ends of a life, so that they can be seen.
func (a Animation) delay(frame int) time.Duration {
	if a.Motion == Life && (frame == 0 || frame == a.Frames-1) {
		return time.Second
	}
	return time.Second / FramesPerSecond
}

// Render draws every frame, starting from a state.
func (a Animation) Render(ctx context.Context, s State, content Content, progress stack.Progress) ([]animated.Frame, error) {
	const bytesPerPixel = 5 // a frame, and its GIF
	if err := memory.Check(bytesPerPixel*s.Size.X*s.Size.Y*a.Frames, fmt.Sprintf("an animation of %d frames", a.Frames)); err != nil {
		return nil, err
	}
	renderer, err := viewport.Open()
	if err != nil {
		return nil, err
	}
	defer renderer.Close()
	frames := make([]animated.Frame, a.Frames)
	for i := range frames {
		picture, err := renderer.Render(ctx, a.at(s, i).Scene(content), a.Samples, progress.Step(i, a.Frames))
		if err != nil {
			return nil, err
		}
		frames[i] = animated.Frame{Image: viewport.StraightAlpha(picture), Delay: a.delay(i)}
	}
	return frames, nil
}

// IsGIF goes by a file's name.
func IsGIF(path string) bool { return strings.EqualFold(filepath.Ext(path), ".gif") }

// SaveAnimation writes a GIF if the path says so, and else an animated PNG.
func SaveAnimation(path string, frames []animated.Frame) error {
	return safefile.Write(path, func(w io.Writer) error {
		if IsGIF(path) {
			return animated.EncodeGIF(w, frames)
		}
		return animated.EncodePNG(w, frames)
	})
}
