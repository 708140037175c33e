package ui

import (
	"math"
	"testing"
	"time"

	"patina/materials"
	"patina/materials/layers"
	"patina/stack"
	"patina/stack/project"
	"patina/ui/shell/shelltest"
)

// Nothing but the window's own frames moves these two on, so they need the real one.
func TestRealWindowPlaysALifeAndTurnsUntilStopped(t *testing.T) {
	cube := shelltest.PlainCube(t)
	d := shelltest.Open(t, cube).Shell.Document().Clone()
	d.Materials[0].Decay = materials.FlatDecay // which ends grey all over
	d.Sheet(stack.SheetID{}).Fill(materials.Albedo, layers.FlatColor(materials.RGB{0.6, 0.02, 0.01}))
	must(t, project.Save(cube, d))
	s := openOnScreen(t, cube, t.TempDir())
	s.await("a red cube", func(c [3]float64) bool { return c[0] > 3*c[1] })
	s.run("xdotool", "key", "space")
	s.await("a dead, grey cube", func(c [3]float64) bool { return c[0] < 1.5*c[1] })

	s.run("xdotool", "key", "1")
	s.await("a red cube again", func(c [3]float64) bool { return c[0] > 3*c[1] })
	facing := s.model()
	s.run("xdotool", "key", "t")
	s.await("another side", func(c [3]float64) bool { return math.Abs(c[0]-facing[0]) > 15 })
	s.run("xdotool", "key", "t")
	shown := 0
	since := time.Now()
	s.await("the pictures to stop", func([3]float64) bool {
		if now := len(s.pictures()); now != shown {
			shown = now
			since = time.Now()
		}
		return time.Since(since) > time.Second
	})
}
