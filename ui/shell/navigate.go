package shell

import (
	"maps"
	"math"
	"slices"

	"gioui.org/f32"
	"gioui.org/io/key"
	"gioui.org/io/pointer"
	"gioui.org/layout"
	"github.com/go-gl/mathgl/mgl32"

	"patina/stack"
	"patina/ui/kit"
)

// motion is what a drag in the viewport does.
type motion int

const (
	noMotion motion = iota
	stroke
	orbit
	pan
	dolly
	turnSky
)

type drag struct {
	motion motion
	// onSheet marks a drag that began in the 2D view.
	onSheet     bool
	start, last f32.Point
	// moved tells a drag from a click.
	moved bool
}

const (
	degreesPerDp = 0.4
	zoomPerDp    = 0.006
	arrowDp      = 12.5
)

var zoomKeys = map[key.Name]float32{"+": 0.14, "=": 0.14, "-": -0.14}

// cameraKeys are those that the viewport hears while it has the focus.
var cameraKeys = slices.AppendSeq(slices.Clone(kit.Arrows), maps.Keys(zoomKeys))

func motionOf(e pointer.Event, paints bool) motion {
	alt, shift := e.Modifiers.Contain(key.ModAlt), e.Modifiers.Contain(key.ModShift)
	switch {
	case e.Buttons.Contain(pointer.ButtonTertiary):
		return pan
	case e.Buttons.Contain(pointer.ButtonSecondary) && shift:
		return turnSky
	case e.Buttons.Contain(pointer.ButtonSecondary) && alt:
		return dolly
	case e.Buttons.Contain(pointer.ButtonSecondary):
		return orbit
	case paints && !alt:
		return stroke
	case shift:
		return pan
	}
	return orbit
}

// navigate moves the camera, and returns the events that are the tool's instead.
func (v *View) navigate(c Canvas) (strokes []pointer.Event) {
	_, sheet := c.Panes()
	d := &v.drag
	for _, e := range c.Input.Pointer {
		onSheet := e.Position.Round().In(sheet.Rect)
		if e.Kind == pointer.Press && d.motion == noMotion {
			*d = drag{motion: motionOf(e, v.tool.Paints), onSheet: onSheet, start: e.Position, last: e.Position}
		}
		switch {
		case e.Kind == pointer.Scroll:
			// A notch is 10 on X11 and 120 on Windows, and touchpads send less.
			v.zoom(c, onSheet, e.Position, 0.014*mgl32.Clamp(-e.Scroll.Y, -10, 10))
		case d.motion == stroke && e.Kind&(pointer.Press|pointer.Drag|pointer.Release) != 0:
			strokes = append(strokes, e)
		case e.Kind == pointer.Drag:
			far := e.Position.Sub(d.start)
			d.moved = d.moved || math.Hypot(float64(far.X), float64(far.Y)) > float64(c.Px(3))
			if d.moved {
				v.move(c, *d, e.Position.Sub(d.last))
				d.last = e.Position
			}
		}
		if e.Kind == pointer.Cancel || e.Kind == pointer.Release && e.Buttons == 0 {
			d.motion = noMotion
		}
	}
	v.navigateByKeys(c)
	return strokes
}

// navigateByKeys takes the arrows as short drags, and plus and minus as the wheel.
func (v *View) navigateByKeys(c Canvas) {
	model, sheet := c.Panes()
	onSheet := model.Rect.Empty()
	for _, e := range c.Input.Keys {
		if amount, zooms := zoomKeys[e.Name]; zooms {
			v.zoom(c, onSheet, layout.FPt(sheet.Centered(0, 0).Rect.Min), amount)
			continue
		}
		step := kit.Input{Keys: []key.Event{{Name: e.Name}}}.Steps().Mul(-arrowDp * c.Gtx.Metric.PxPerDp)
		d := drag{motion: motionOf(pointer.Event{Modifiers: e.Modifiers}, false), onSheet: onSheet}
		v.move(c, d, f32.Pt(step.X, -step.Y))
	}
}

func (v *View) move(c Canvas, d drag, by f32.Point) {
	model, _ := c.Panes()
	pixels := mgl32.Vec2{by.X, by.Y}
	dp := by.Div(c.Gtx.Metric.PxPerDp)
	switch {
	case d.motion == noMotion:
	case d.motion == turnSky:
		v.shell.Edit("Turn sky", func(d *stack.Document) {
			d.Stage.Sky.Turn = float32(math.Remainder(float64(d.Stage.Sky.Turn+dp.X*degreesPerDp), 360))
		})
	case d.motion == dolly:
		v.zoom(c, d.onSheet, d.start, (dp.X+dp.Y)*zoomPerDp)
	case d.onSheet:
		c.Scene.Sheet.Pan = v.State.Sheet.Pan
		v.State.Sheet.Pan = c.Scene.PanSheet(pixels).Pan
	case d.motion == pan:
		v.State.Camera = v.State.Camera.Pan(pixels, model.Rect.Size())
	default:
		v.State.Camera = v.State.Camera.Orbit(-dp.X*degreesPerDp, dp.Y*degreesPerDp)
	}
}

func (v *View) zoom(c Canvas, onSheet bool, about f32.Point, amount float32) {
	factor := float32(math.Exp(float64(amount)))
	if !onSheet {
		v.State.Camera = v.State.Camera.Zoom(factor)
		return
	}
	c.Scene.Sheet.Pan, c.Scene.Sheet.Zoom = v.State.Sheet.Pan, v.State.Sheet.Zoom
	zoomed := c.Scene.ZoomSheet(factor, c.Pixel(about))
	v.State.Sheet.Pan, v.State.Sheet.Zoom = zoomed.Pan, zoomed.Zoom
}
