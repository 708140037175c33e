package shell

import (
	"image"
	"time"

	"gioui.org/f32"
	"gioui.org/layout"
	"gioui.org/op"
	"gioui.org/op/paint"
	"github.com/go-gl/mathgl/mgl32"

	"patina/ui/editor"
	"patina/ui/kit"
	"patina/viewport"
	"patina/viewport/display"
)

// Renderer draws the scenes that it is given, and hands the pictures to View.Deliver.
type Renderer interface {
	// Submit reports whether the scene is new, and so will be drawn.
	Submit(viewport.Scene) bool
}

// View is the viewport: what it shows, and the tools and overlays upon it.
type View struct {
	// State is what the user has chosen to see, for features to set.
	State display.State
	// Shown is the scene of the last frame.
	Shown viewport.Scene
	// Renderer may be nil, and then there is no picture.
	Renderer Renderer

	shell *Shell
	// content is what the scene is built from, and building keeps it up with the document.
	content  display.Content
	building *editor.Derived[display.Request, display.Content]
	started  time.Time

	overlays []func(Canvas)
	bar      []func(*kit.Box)
	tools    []*Tool
	tool     *Tool
	drag     drag
	reframe  bool
	picker   picker
	flash    flash

	frame   viewport.Frame
	picture paint.ImageOp
	// enlarged holds the frame's image at the scene's size, while that is smaller.
	enlarged *image.RGBA
	// asked is set if the last frame submitted a new scene.
	asked bool
	// arrived has a value from a picture's delivery until a frame takes it.
	arrived chan struct{}
}

// Canvas is the viewport's part of the window in one frame.
type Canvas struct {
	kit.Box
	// Scene is what it shows.
	Scene viewport.Scene
	// Input is all that happened to it, camera moves included.
	Input kit.Input
}

// Pixel converts a point of the window to one of the scene's picture.
func (c Canvas) Pixel(at f32.Point) mgl32.Vec2 {
	at = at.Sub(layout.FPt(c.Rect.Min))
	return mgl32.Vec2{at.X, at.Y}
}

// Point inverts Pixel.
func (c Canvas) Point(pixel mgl32.Vec2) f32.Point {
	return f32.Pt(pixel.X(), pixel.Y()).Add(layout.FPt(c.Rect.Min))
}

// Panes returns the boxes of the model and of the 2D view. Either may be empty.
func (c Canvas) Panes() (model, sheet kit.Box) {
	m, s := c.Scene.Panes()
	return c.At(m.Add(c.Rect.Min)), c.At(s.Add(c.Rect.Min))
}

// AddOverlay has f draw over the picture. Controls that it senses take the pointer from the tool.
func (v *View) AddOverlay(f func(Canvas)) { v.overlays = append(v.overlays, f) }

// AddToBar has f cut its controls off either end of the bar above the picture.
func (v *View) AddToBar(f func(bar *kit.Box)) { v.bar = append(v.bar, f) }

// Reframe makes the next picture fit all that it shows.
func (v *View) Reframe() { v.reframe = true }

// Animate keeps frames coming while something moves. Call it in each of them.
// Each picture wakes the window, so the renderer sets the pace; this only covers a stall.
func (v *View) Animate() {
	gtx := v.shell.UI.Gtx
	gtx.Execute(op.InvalidateCmd{At: gtx.Now.Add(100 * time.Millisecond)})
}

func (v *View) install(s *Shell) {
	v.shell = s
	v.arrived = make(chan struct{}, 1)
	v.installScene()
	v.installTools()
	s.OnOpen(func() {
		v.flash = flash{part: s.Selection.Part}
		v.picker = picker{}
	})
}

func (v *View) draw(b kit.Box) {
	b = b.Scope("view")
	v.drawBar(b.Top(kit.Bar).Inset(kit.Gap, kit.Gap))
	v.shell.docks.enter(dockCount, b).Clip(func(b kit.Box) {
		in := b.Sense(kit.Sensor{Name: "viewport", Keys: cameraKeys, Wheel: true, Moves: v.wantsMoves(), Cursor: v.tool.Cursor})
		v.updateContent()
		if v.content.Composite == nil {
			v.drawPicture(b)
			return
		}
		c := Canvas{b, v.scene(b.Rect.Size()), in}
		strokes := v.navigate(c)
		c.Scene = v.scene(b.Rect.Size())
		v.Shown = c.Scene
		if v.Renderer != nil {
			v.asked = v.Renderer.Submit(v.highlighted(c.Scene))
		}
		v.drawPicture(b)
		v.tool.Use(c, strokes)
		for _, overlay := range v.overlays {
			overlay(c)
		}
		v.drawTools(c)
		b.FocusRing(in)
	})
}

// wantsMoves spares a frame for each move of the pointer where nothing follows it.
func (v *View) wantsMoves() bool { return v.tool.Paints || v.State.Layout != viewport.ModelOnly }

func (v *View) drawBar(bar kit.Box) {
	if v.shell.Document() == nil {
		return
	}
	for _, add := range v.bar {
		add(&bar)
	}
}
