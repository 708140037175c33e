package painting

import (
	"context"
	"testing"

	"gioui.org/f32"
	"gioui.org/io/key"

	"patina/materials"
	"patina/materials/layers"
	"patina/stack"
	"patina/stack/paint"
	"patina/textures"
	"patina/ui/editor"
	"patina/ui/shell"
	"patina/ui/shell/shelltest"
	"patina/viewport"
)

// rig is a window with the brush in hand, and a way to read a channel under a point of it.
type rig struct {
	*shelltest.Window
	canvas shell.Canvas
}

func open(t *testing.T) *rig {
	e := new(rig)
	e.Window = shelltest.Open(t, shelltest.PlainCube(t), Install, func(s *shell.Shell) {
		s.View.AddOverlay(func(c shell.Canvas) { e.canvas = c })
	})
	e.Key("B", 0)
	return e
}

func (e *rig) at(x, y float32) f32.Point { return e.Point("viewport", x, y) }

func (e *rig) expect(t *testing.T, what string, at f32.Point, want float32) {
	t.Helper()
	e.Settle()
	hit, _, found := e.canvas.Cast(e.Shell.View.Rays()(), at)
	if !found {
		t.Fatalf("%s is off the model", what)
	}
	if got := paint.PickOnModel(e.Shell.Composite(), hit.Point, materials.Ageing)[0]; got < want-0.05 || got > want+0.05 {
		t.Errorf("Ageing %s is %v, want %v", what, got, want)
	}
}

func TestAStrokeIsOneStepAndTheEraserTakesItOff(t *testing.T) {
	e := open(t)
	camera := e.Shell.View.State.Camera
	e.Drag(e.at(0.38, 0.55), e.at(0.5, 0.55), e.at(0.62, 0.55))
	for x := float32(0.4); x < 0.6; x += 0.01 {
		e.expect(t, "along the stroke", e.at(x, 0.55), 1)
	}
	e.expect(t, "beside it", e.at(0.5, 0.65), 0)
	if _, step := e.Shell.History.Steps(); step != 1 || e.Shell.View.State.Camera != camera {
		t.Errorf("the stroke made %d steps or moved the camera", step)
	}

	e.Key("E", 0)
	e.Drag(e.at(0.5, 0.45), e.at(0.5, 0.65))
	e.expect(t, "under the eraser", e.at(0.5, 0.55), 0)
	e.expect(t, "past it", e.at(0.42, 0.55), 1)
	e.Shell.Go(1)
	e.expect(t, "after undo", e.at(0.5, 0.55), 1)
}

func TestAltMovesTheCameraAndPaintsNothing(t *testing.T) {
	e := open(t)
	camera := e.Shell.View.State.Camera
	e.Modifiers = key.ModAlt
	e.Drag(e.at(0.5, 0.5), e.at(0.6, 0.5))
	e.Settle()
	if e.Shell.History.Unsaved() || e.Shell.View.State.Camera == camera {
		t.Error("Alt+drag painted, or left the camera")
	}
}

func TestTheEyedropperFeedsTheFill(t *testing.T) {
	e := open(t)
	e.Enter("Ageing paint value", "0.4")
	e.Drag(e.at(0.45, 0.55), e.at(0.45, 0.62), e.at(0.45, 0.55))
	e.Settle()
	e.Enter("Ageing paint value", "0.9")
	e.Command("Eyedropper")
	e.Drag(e.at(0.45, 0.58), e.at(0.45, 0.58))
	e.Settle()
	e.Command("Fill")
	e.Click("Part")
	e.Drag(e.at(0.45, 0.58), e.at(0.45, 0.58))
	e.expect(t, "on another face", e.at(0.62, 0.5), 0.4)
}

func TestPaintingInThe2DView(t *testing.T) {
	e := open(t)
	e.Shell.View.State.Layout = viewport.SheetOnly
	e.Settle()
	e.Drag(e.at(0.4, 0.4), e.at(0.5, 0.4))
	e.Settle()
	zones := e.Shell.Composite().Of(e.Shell.Selection.Sheet(materials.ObjectUV))
	read := func(at f32.Point) float32 {
		return paint.Pick(zones, e.canvas.Scene.SheetUV(e.canvas.Pixel(at)), materials.Ageing)[0]
	}
	if on, off := read(e.at(0.45, 0.4)), read(e.at(0.45, 0.6)); on < 0.95 || off != 0 {
		t.Errorf("Ageing is %v on the stroke and %v off it", on, off)
	}
}

func TestTheBrushFollowsASelectedPaintLayer(t *testing.T) {
	e := open(t)
	e.Shell.View.State.Layout = viewport.SheetOnly
	e.Shell.Edit("Add", func(d *stack.Document) {
		d.Materials[0].Layers = append(d.Materials[0].Layers, layers.New("Paint", nil))
	})
	e.Shell.SelectLayer(materials.MaterialUV, 1, paint.NoMask)
	e.Settle()
	e.Drag(e.at(0.4, 0.4), e.at(0.5, 0.4))
	e.Settle()
	if d := e.Shell.Document(); !d.Materials[0].Layers[1].Has(materials.Albedo) || len(d.Objects[0].Layers) != 1 {
		t.Error("the stroke went somewhere else")
	}
}

func TestAStrokeOutlastsSlowWorkThatBeganBeforeIt(t *testing.T) {
	e := open(t)
	painted := make(chan struct{})
	e.Shell.Rework("Rename", func(_ context.Context, d *stack.Document, _ stack.Progress) (*stack.Document, []string, error) {
		<-painted
		d = d.Clone()
		d.Name = "Renamed"
		return d, nil, nil
	})
	e.Drag(e.at(0.4, 0.55), e.at(0.6, 0.55))
	e.Until("the stroke", func() bool { return len(e.Shell.Jobs.List) == 1 })
	close(painted)
	e.expect(t, "along the stroke", e.at(0.5, 0.55), 1)
	if e.Shell.Document().Name != "Renamed" {
		t.Error("the slow work was lost")
	}
}

func TestTheBrushFollowsToTheObjectByWayOfAMask(t *testing.T) {
	e := open(t)
	e.Click("Painted channel")
	e.Click("Albedo")
	e.Shell.Edit("Add", func(d *stack.Document) {
		fill := layers.New("Fill", layers.Channels{materials.Occlusion: layers.Flat(0.5)})
		fill.Masks = []layers.Mask{{Source: layers.Flat(1)}}
		d.Objects[0].Layers = append(d.Objects[0].Layers, fill)
	})
	for _, mask := range []int{0, editor.NoMask} {
		e.Shell.SelectLayer(materials.ObjectUV, 1, mask)
		e.Settle()
	}
	e.Drag(e.at(0.4, 0.55), e.at(0.6, 0.55))
	e.expect(t, "along the stroke", e.at(0.5, 0.55), 1)
}

func TestTheBrushFollowsAChangeToTheObject(t *testing.T) {
	e := open(t)
	e.Click("Albedo")
	e.Shell.SelectLayer(materials.ObjectUV, 0, editor.NoMask)
	e.Drag(e.at(0.4, 0.55), e.at(0.6, 0.55))
	e.expect(t, "along the stroke", e.at(0.5, 0.55), 1)
}

func TestPaintedHeightShowsInTheNormals(t *testing.T) {
	e := open(t)
	e.Click("Height")
	e.Click("Ageing")
	e.Drag(e.at(0.4, 0.55), e.at(0.6, 0.55))
	e.Settle()
	if varies := textures.Varies(e.Shell.Composite().OfPart(0, materials.FormsMap).Join()); !varies[0] && !varies[1] || !varies[3] {
		t.Errorf("the components of the forms vary: %v", varies)
	}
}
