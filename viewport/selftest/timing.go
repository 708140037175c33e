package selftest

import (
	"context"
	"fmt"
	"image"
	"slices"
	"time"

	"patina/materials"
	"patina/stack"
	"patina/stack/samples"
	"patina/viewport"
)

// targetMilliseconds is what a graphics card should need for 1080p with every effect.
const targetMilliseconds = 4

// Timing is the median time of a frame, from the scene to the picture in memory. It is no check, since other work slows it.
type Timing struct {
	Name         string  `json:"name"`
	Width        int     `json:"width"`
	Height       int     `json:"height"`
	Milliseconds float64 `json:"milliseconds"`
	// Target is for a graphics card, or 0 if there is none.
	Target float64 `json:"target_milliseconds,omitzero"`
}

func (t Timing) String() string {
	text := fmt.Sprintf("%s, %d×%d: %.1f ms a frame", t.Name, t.Width, t.Height, t.Milliseconds)
	if t.Target > 0 {
		text += fmt.Sprintf(" (a graphics card should need under %g at 1920×1080)", t.Target)
	}
	return text
}

func everyEffect(doc *stack.Document) {
	stage := &doc.Stage
	stage.Obscurance = true
	stage.Flicker = 0.5
	stage.Canopy = stack.Trees
	stage.Backdrop = stack.SharpSky
	stage.DepthOfField = 0.3
	stage.Sun.Diameter = 4
	stage.Plane.On = true
	stage.Plane.Height = 0.3
	last := len(doc.Materials) - 1
	doc.Materials[0].Sparkle = 1
	doc.Materials[last].Shader = materials.Glass
	doc.Materials[last-1].Shader = materials.Fire
}

func (t *tester) time(ctx context.Context, size image.Point) {
	plain := &setup{doc: samples.Open("sample").WithFlatDecay(), state: newSetup(materialBall()).state}
	plain.state.Size = size
	full := &setup{doc: samples.Open("sample").Clone(), state: plain.state}
	everyEffect(full.doc)
	decayed(full)
	// Small textures keep the simulation of weather short. A frame's cost is in its pixels.
	for _, s := range []*setup{plain, full} {
		s.doc = s.doc.Clone()
		for _, id := range s.doc.Sheets() {
			s.doc.Sheet(id).Resize(max(size.Y/4, sheetSide))
		}
	}
	t.timeFrames(ctx, Timing{Name: "The sample at peak"}, plain)
	t.timeFrames(ctx, Timing{Name: "The sample decayed, with every effect", Target: targetMilliseconds}, full)
}

func (t *tester) timeFrames(ctx context.Context, timing Timing, s *setup) {
	scene, err := s.scene(ctx)
	var median time.Duration
	if err == nil {
		median, err = medianFrame(ctx, t.plain, scene)
	}
	if err != nil {
		t.note(timing.Name, false, "%v", err)
		return
	}
	timing.Width, timing.Height = scene.Size.X, scene.Size.Y
	timing.Milliseconds = float64(median.Microseconds()) / 1000
	t.report.Timings = append(t.report.Timings, timing)
}

// medianFrame turns the camera as a drag would. The first frame, which compiles and uploads, does not count.
func medianFrame(ctx context.Context, renderer *viewport.Renderer, scene viewport.Scene) (time.Duration, error) {
	const fewest, most, enough = 3, 60, time.Second
	var times []time.Duration
	var spent time.Duration
	for frame := 0; frame <= fewest || frame <= most && spent < enough; frame++ {
		scene.Camera = scene.Camera.Orbit(0.5, 0)
		started := time.Now()
		if _, err := renderer.Render(ctx, scene, 1, nil); err != nil {
			return 0, err
		}
		if frame > 0 {
			times = append(times, time.Since(started))
			spent += time.Since(started)
		}
	}
	slices.Sort(times)
	return times[len(times)/2], nil
}
