package shell

import (
	"context"
	"slices"
	"sync"

	"gioui.org/f32"
	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
	"patina/assets/rays"
	"patina/stack"
	"patina/viewport"
)

// picker keeps the ray-casting tree of one model.
type picker struct {
	model *assets.Model
	parts []int
	rays  func() *rays.Scene
}

// Rays returns a function that gives the shown model's ray-casting tree. The
// first call to that builds it, so make that one off the frame goroutine.
func (v *View) Rays() func() *rays.Scene {
	doc := v.Shown.Composite.Document
	model := doc.Model
	if parts := doc.DrawnParts(); v.picker.model != model || !slices.Equal(v.picker.parts, parts) {
		v.picker = picker{model, parts, sync.OnceValue(func() *rays.Scene { return rays.New(model, parts) })}
	}
	return v.picker.rays
}

// Cast finds the surface under a point of the window, on whichever item is nearest.
func (c Canvas) Cast(tree *rays.Scene, at f32.Point) (nearest rays.Hit, item viewport.Item, found bool) {
	pane, _ := c.Scene.Panes()
	if !at.Round().In(pane.Add(c.Rect.Min)) {
		return nearest, item, false
	}
	origin, direction := c.Scene.Camera.Ray(c.Pixel(at), pane.Size())
	nearest.Distance = mgl32.MaxValue
	for _, candidate := range c.Scene.Items {
		if hit, ok := tree.Closest(origin.Sub(candidate.Offset), direction, nearest.Distance); ok {
			nearest = hit
			item = candidate
			found = true
		}
	}
	return nearest, item, found
}

func (v *View) selectAt(c Canvas) {
	s := v.shell
	tree := v.Rays()
	model := c.Scene.Composite.Document.Model
	s.Jobs.StartHidden("Finding the part", func(context.Context, stack.Progress) (func(), error) {
		hit, _, found := c.Cast(tree(), c.Input.At)
		return func() {
			if found && s.Document().Model == model {
				s.SelectPart(int(hit.Part))
			}
		}, nil
	})
}
