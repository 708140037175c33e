package painting

import (
	"testing"
	"time"

	"gioui.org/f32"
	"gioui.org/io/key"
	"gioui.org/io/pointer"

	"patina/ui/pen"
	"patina/ui/shell/shelltest"
)

// penEvent sends what a tablet would: a pointer event, and beside it the pressure at that time.
func (e *rig) penEvent(kind pointer.Kind, at f32.Point, milliseconds int, pressure float32, modifiers key.Modifiers) {
	event := pointer.Event{Kind: kind, Position: at, Time: time.Duration(milliseconds) * time.Millisecond, Modifiers: modifiers}
	if kind != pointer.Release {
		event.Buttons = pointer.ButtonPrimary
	}
	e.Shell.Pen.Add(pen.Reading{Time: event.Time, Pressure: pressure})
	e.Send(event)
}

func (e *rig) choosePreset(name string) {
	e.Click("Soft round")
	e.Click(name)
	e.Settle()
}

// grow makes the brush a fifth larger some times, so that it spans several texels.
func (e *rig) grow(times int) {
	for range times {
		e.Key("]", 0)
	}
}

func TestALightPenDrawsAThinnerLine(t *testing.T) {
	e := open(t)
	e.choosePreset("Hard round")
	e.grow(10)
	left, middle, right := e.at(0.38, 0.55), e.at(0.5, 0.55), e.at(0.62, 0.55)
	e.penEvent(pointer.Press, left, 1000, 0.3, 0)
	e.penEvent(pointer.Move, middle, 1010, 0.3, 0)
	e.penEvent(pointer.Move, right, 1020, 1, 0)
	e.penEvent(pointer.Release, right, 1030, 0, 0)
	beside := f32.Pt(0, 45)
	e.expect(t, "on the light part", e.at(0.42, 0.55), 1)
	e.expect(t, "beside the light part", e.at(0.42, 0.55).Add(beside), 0)
	e.expect(t, "beside the firm part", right.Add(beside), 1)
}

func TestShiftClickJoinsTheLastStrokeWhileTheViewStays(t *testing.T) {
	e := open(t)
	click := func(at f32.Point, modifiers key.Modifiers) {
		e.penEvent(pointer.Press, at, 0, 1, modifiers)
		e.penEvent(pointer.Release, at, 0, 1, modifiers)
	}
	click(e.at(0.38, 0.55), 0)
	click(e.at(0.62, 0.55), key.ModShift)
	e.expect(t, "between the clicks", e.at(0.5, 0.55), 1)
	e.Shell.Go(1)
	e.expect(t, "after undo", e.at(0.5, 0.55), 0)

	e.Shell.View.State.Camera = e.Shell.View.State.Camera.Zoom(1.01)
	e.Settle()
	click(e.at(0.38, 0.55), key.ModShift)
	e.expect(t, "after the camera moved", e.at(0.5, 0.55), 0)
}

func TestASteadiedBrushIgnoresAShake(t *testing.T) {
	e := open(t)
	e.choosePreset("Liner")
	e.grow(6)
	middle := e.at(0.5, 0.55)
	shake := middle.Add(f32.Pt(0, 18))
	e.Drag(e.at(0.38, 0.55), middle, middle.Add(f32.Pt(-24, 18)), middle, e.at(0.62, 0.55))
	e.expect(t, "on the line", middle, 1)
	e.expect(t, "where the hand shook", shake.Sub(f32.Pt(24, 0)), 0)
}

func TestASavedBrushComesBackInTheNextSession(t *testing.T) {
	folder := t.TempDir()
	w := shelltest.OpenIn(t, folder, shelltest.PlainCube(t), Install)
	w.Key("B", 0)
	(&rig{Window: w}).choosePreset("Chips")
	w.Click("Save this brush as a preset")
	w.Type("Flakes")
	w.Key(key.NameReturn, 0)
	w.Close()

	w = shelltest.OpenIn(t, folder, shelltest.PlainCube(t), Install)
	w.Key("B", 0)
	(&rig{Window: w}).choosePreset("Flakes")
	w.Await("Chips") // its stamp
	w.Click("Delete this preset")
	w.Click("Unsaved")
	if _, listed := w.Lookup("Flakes"); listed {
		t.Error("the deleted preset is still listed")
	}
}
