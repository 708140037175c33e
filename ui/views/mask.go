package views

import (
	"context"

	"patina/materials"
	"patina/materials/layers"
	"patina/stack"
	"patina/stack/composite"
	"patina/ui/editor"
	"patina/ui/kit"
	"patina/ui/shell"
	"patina/viewport"
)

// MaskView shows in white where the selected layer's masks let it through.
// The viewport never sees this mode: it is given other textures, and a channel of them.
var MaskView = viewport.View{Mode: -1}

// carriers hold a material's mask and an object's.
var carriers = [...]materials.Channel{materials.Smoothness, materials.Ageing}

// stencil follows the selected layer's masks in the background while they are on show.
type stencil struct {
	compositor *composite.Compositor
	job        *editor.Job
	of         *stack.Composite
	selection  editor.Selection

	latest  *stack.Composite
	carrier materials.Channel
}

// ToggleMask goes to MaskView, or from it back to the shaded view.
func ToggleMask(s *shell.Shell) {
	if s.View.Scene.View == MaskView {
		s.View.Show(viewport.View{})
	} else {
		s.View.Show(MaskView)
	}
}

func (v *views) followMask() {
	s, of, selection := &v.stencil, v.Composite(), v.Selection
	if v.View.Scene.View != MaskView {
		*s = stencil{}
		return
	}
	if of == nil || s.job.Running() || of == s.of && selection == s.selection {
		return
	}
	if s.compositor == nil {
		s.compositor = new(composite.Compositor)
	}
	compositor := s.compositor
	s.of, s.selection = of, selection
	s.job = v.Jobs.Start("Drawing the mask", func(ctx context.Context, _ stack.Progress) (func(), error) {
		compose := compositor.Exact
		if of.Coarse {
			compose = compositor.Preview
		}
		made, err := compose(ctx, stencilled(of.Document, selection))
		return func() {
			if s.compositor == compositor {
				s.latest, s.carrier = made, carriers[selection.Set]
			}
		}, err
	})
}

// stencilled is a document that is black but for the selected layer's masks.
func stencilled(d *stack.Document, selection editor.Selection) *stack.Document {
	out, carrier := d.Clone(), carriers[selection.Set]
	for _, id := range d.Sheets() {
		out.Sheet(id).Layers = layers.Stencil(carriers[id.Set])[:1]
		if id != selection.Sheet(selection.Set) {
			continue
		}
		if layer := selection.Layer(d, id.Set); layer != nil {
			out.Sheet(id).Layers = layers.Stencil(carrier, layer.Masks...)
		}
	}
	return out
}

func (v *views) showMask(scene *viewport.Scene) {
	if v.View.Scene.View != MaskView {
		return
	}
	if scene.View = (viewport.View{}); v.stencil.latest == nil {
		return
	}
	c := v.stencil.carrier
	scene.Composite, scene.Shipped = v.stencil.latest, viewport.Shipped{}
	scene.View = viewport.View{Mode: viewport.OneChannel, Channel: c}
	scene.Sheet.Texture, scene.Sheet.First, scene.Sheet.Count = c.Info().Texture, c.Info().First, 1
	scene.Sheet.Index = v.Selection.Sheets[c.UVSet()]
}

func (v *views) drawMaskCaption(c shell.Canvas) {
	layer := v.Selection.Layer(v.Document(), v.Selection.Set)
	if v.View.Scene.View != MaskView || layer == nil {
		return
	}
	words := "White is where " + layer.Name + " shows. M returns to the shaded view."
	foot := c.Inset(2*kit.Gap, 2*kit.Gap)
	foot = foot.Bottom(kit.Bar)
	card(foot.Centered(min(c.Measure(kit.Body, words)+2*kit.Margin, foot.Width()), kit.Bar), "Mask caption").Text(kit.Body.Middle(), words)
}
