package staging

import (
	"gioui.org/f32"
	"gioui.org/io/pointer"
	"gioui.org/unit"
	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
	"patina/stack"
	"patina/ui/kit"
	"patina/ui/shell"
)

// normalLength is how long the plane's normal is drawn.
const normalLength unit.Dp = 72

// gizmo is the plane's outline with two handles: a disc that moves it and a ball that tilts it.
type gizmo struct {
	hidden bool
	// pivot stays put during a tilt.
	pivot   mgl32.Vec3
	tilting bool

	model *assets.Model
	box   assets.Box
}

func (g *gizmo) bounds(model *assets.Model) assets.Box {
	if g.model != model {
		g.model = model
		g.box = model.Bounds()
	}
	return g.box
}

func (p *panel) drawGizmo(c shell.Canvas) {
	pane, _ := c.Panes()
	plane := p.Document().Stage.Plane
	if plane.On && !p.hidden && len(c.Scene.Items) == 1 && !pane.Rect.Empty() && p.PanelInFront(shell.ScenePanel) {
		pane.Clip(func(pane kit.Box) { p.drawHandles(c, pane, plane) })
	}
}

func (p *panel) drawHandles(c shell.Canvas, pane kit.Box, plane stack.BlendPlane) {
	bounds := p.bounds(p.Document().Model)
	centre := bounds.Centre()
	camera := c.Scene.Camera
	size := pane.Rect.Size()
	if !p.tilting {
		p.pivot = centre.Add(plane.Normal.Mul(plane.Height - centre.Dot(plane.Normal)))
	}
	pixel := camera.PixelSize(p.pivot, size)
	tip := p.pivot.Add(plane.Normal.Mul(pixel * float32(c.Px(normalLength))))
	half := max(bounds.Size().X(), bounds.Size().Z()) * 0.65
	turn := mgl32.QuatBetweenVectors(mgl32.Vec3{0, 1, 0}, plane.Normal)

	points := []mgl32.Vec3{p.pivot, tip}
	for _, corner := range []mgl32.Vec3{{-1, 0, -1}, {1, 0, -1}, {1, 0, 1}, {-1, 0, 1}, {-1, 0, -1}} {
		points = append(points, p.pivot.Add(turn.Rotate(corner.Mul(half))))
	}
	onScreen := make([]f32.Point, len(points))
	whole := true
	for i, point := range points {
		at, inFront := camera.Project(point, size)
		onScreen[i] = c.Point(at)
		whole = whole && inFront
		if !whole && i < 2 {
			return
		}
	}
	if whole {
		pane.Polygon(kit.Alpha(kit.Accent, 0x07), onScreen[2:]...)
		pane.Stroke(kit.Accent, 1.5, onScreen[2:]...)
	}
	pane.Stroke(kit.Ink, 2, onScreen[:2]...)

	right, up, _ := camera.Axes()
	inWorld := func(by f32.Point) mgl32.Vec3 { return right.Mul(by.X * pixel).Sub(up.Mul(by.Y * pixel)) }
	if by, _ := handle(pane.Around(onScreen[0], 22), "Move the plane"); by != (f32.Point{}) {
		p.Edit("Move the plane", func(d *stack.Document) { d.Stage.Plane.Height += inWorld(by).Dot(plane.Normal) })
	}
	by, held := handle(pane.Around(onScreen[1], 16), "Tilt the plane")
	p.tilting = held
	if by != (f32.Point{}) {
		normal := tip.Add(inWorld(by)).Sub(p.pivot).Normalize()
		p.Edit("Tilt the plane", func(d *stack.Document) {
			d.Stage.Plane.Normal = normal
			d.Stage.Plane.Height = p.pivot.Dot(normal)
		})
	}
}

// handle draws a round grip, and returns how far it was dragged or stepped, in pixels.
func handle(b kit.Box, name string) (by f32.Point, held bool) {
	const step = 4
	in := b.Sense(kit.Sensor{Name: name, Tip: name, Keys: kit.Arrows, Cursor: pointer.CursorGrab})
	color := kit.Accent
	if in.Hovered || in.Held {
		color = kit.AccentLit
	}
	b.RoundBy(b.Width(), kit.Ink)
	b.Inset(2, 2).RoundBy(b.Width(), color)
	b.FocusRing(in)
	steps := in.Steps()
	return in.Drag.Add(f32.Pt(steps.X*step, -steps.Y*step)), in.Held
}
