// Package conditions is the bar under the viewport: the four presets, their
// numbers, the scrubber and the line-up.
package conditions

import (
	"math"
	"strconv"
	"time"

	"gioui.org/f32"
	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"patina/presets"
	"patina/stack"
	"patina/ui/editor"
	"patina/ui/kit"
	"patina/ui/shell"
	"patina/viewport"
)

// lifetime is how long playing from peak to dead takes.
const lifetime = 6 * time.Second

type bar struct {
	*shell.Shell
	// age runs from 0 at peak to 3 when dead.
	age    float32
	lineUp bool
	// born is when a playing life began, or zero.
	born time.Time
}

// Install adds the bar, its actions and the line-up.
func Install(s *shell.Shell) {
	b := &bar{Shell: s}
	for state := range presets.StateCount {
		s.Actions.Add(b.presetAction(state))
	}
	s.Actions.Add(b.playAction(), b.lineUpAction(), editor.Action{
		Label: "Reset the four presets", Menu: editor.ConditionMenu, Group: 2,
		Run: func() {
			s.Edit("Reset presets", func(d *stack.Document) { d.Conditions = presets.DefaultConditions() })
		},
	})
	s.AddPanel(shell.Panel{ID: shell.ConditionPanel, Title: "Condition", Dock: shell.Bottom, Draw: b.draw})
	s.OnOpen(func() { b.age, b.lineUp, b.born = 0, false, time.Time{} })
	s.OnFrame(b.play)
	s.View.AddSceneHook(b.place)
	s.View.AddOverlay(b.nameItems)
}

func name(state presets.State) string { return kit.Sentence(state.String()) }

func (b *bar) presetAction(state presets.State) editor.Action {
	return editor.Action{
		Label: name(state), Menu: editor.ConditionMenu, Keys: []string{strconv.Itoa(int(state) + 1)},
		Run: func() { b.scrub(float32(state)) }, Checked: func() bool { return b.age == float32(state) },
	}
}

func (b *bar) playAction() editor.Action {
	a := editor.Action{
		Label: "Play from peak to dead", Menu: editor.ConditionMenu, Group: 1, Keys: []string{"Space"}, Icon: icons.AVPlayArrow,
		Checked: b.playing,
		Run: func() {
			if b.playing() {
				b.scrub(b.age)
				return
			}
			b.setLineUp(false)
			lived := math.Mod(float64(b.age/float32(presets.Dead)), 1)
			b.born = time.Now().Add(-time.Duration(lived * float64(lifetime)))
		},
	}
	if b.playing() {
		a.Icon = icons.AVPause
	}
	return a
}

func (b *bar) lineUpAction() editor.Action {
	return editor.Action{
		Label: "Line up all four", Menu: editor.ConditionMenu, Group: 1, Keys: []string{"5"}, Icon: icons.ActionViewColumn,
		Run: func() { b.setLineUp(!b.lineUp) }, Checked: func() bool { return b.lineUp },
	}
}

func (b *bar) playing() bool { return !b.born.IsZero() }

func (b *bar) scrub(age float32) { b.age, b.born = age, time.Time{} }

// nearest is the preset that the numbers edit.
func (b *bar) nearest() presets.State { return presets.State(b.age + 0.5) }

func (b *bar) setLineUp(on bool) {
	if on == b.lineUp {
		return
	}
	b.scrub(float32(b.nearest()))
	if b.lineUp, b.View.Scene.Camera = on, viewport.DefaultCamera(); on {
		b.View.Scene.Camera = viewport.LineUpCamera()
	}
	b.View.Reframe()
}

func (b *bar) play() {
	if !b.playing() {
		return
	}
	b.View.Animate()
	if b.age = float32(presets.Dead) * float32(time.Since(b.born)) / float32(lifetime); b.age >= float32(presets.Dead) {
		b.scrub(float32(presets.Dead))
	}
}

func (b *bar) place(scene *viewport.Scene) {
	c := b.Document().Conditions
	scene.Items = []viewport.Item{{Condition: c.At(b.age)}}
	if b.lineUp {
		scene.Items = viewport.LineUp(scene.Composite.Document.Model, c.Peak, c.Declining, c.Decayed, c.Dead)
	}
}

// nameItems puts each preset's name under its item, as a button that selects it.
func (b *bar) nameItems(c shell.Canvas) {
	pane, _ := c.Panes()
	if !b.lineUp || pane.Rect.Empty() || len(c.Scene.Items) != int(presets.StateCount) {
		return
	}
	bounds := c.Scene.Bounds()
	foot := mgl32.Vec3{bounds.Centre().X(), bounds.Low.Y(), bounds.High.Z()}
	pane.Clip(func(pane kit.Box) {
		for state := range presets.StateCount {
			if pixel, inFront := c.Scene.Camera.Project(foot.Add(c.Scene.Items[state].Offset), pane.Rect.Size()); inFront {
				under := c.Point(pixel).Add(f32.Pt(0, float32(c.Px(kit.Row))))
				b.ActionButton(pane.Around(under, 0).Centered(76, kit.Row), b.presetAction(state), kit.Button{Label: name(state)})
			}
		}
	})
}
