// Package studio photographs library materials with the viewport, for the
// library's panel and its contact sheet.
package studio

import (
	"context"
	"image"
	"slices"
	"sync"

	"patina/assets/shapes"
	"patina/materials"
	"patina/materials/layers"
	"patina/materials/library"
	"patina/presets"
	"patina/stack"
	"patina/stack/bake"
	"patina/stack/composite"
	"patina/viewport"
)

const (
	samples = 4
	// closer puts two tiles round the sphere in place of three, so that fine patterns show when small.
	closer = 2.0 / 3
)

var sphere, ball = sync.OnceValue(shapes.Sphere), sync.OnceValue(shapes.MaterialBall)

// Studio takes square pictures of materials on a sphere. The zero value is
// ready, for one goroutine, and opens OpenGL only when it first has to draw.
type Studio struct {
	renderer *viewport.Renderer
	// baked has the maps of the last smart material, which the next can use as they are on the same model.
	baked [materials.UVSetCount]map[layers.Map]*layers.Picture
}

// Close frees the OpenGL context.
func (s *Studio) Close() {
	if s.renderer != nil {
		s.renderer.Close()
		s.renderer = nil
	}
}

// Draw returns one picture for each of some states.
func (s *Studio) Draw(ctx context.Context, m *library.Material, side int, states ...presets.State) (pictures []*image.RGBA, err error) {
	if s.renderer == nil {
		if s.renderer, err = viewport.Open(); err != nil {
			return nil, err
		}
	}
	doc, err := s.modelOf(ctx, m, side)
	if err != nil {
		return nil, err
	}
	// Neutral light, since a blue sky turns gold green.
	if err := doc.Stage.SetSky(stack.Sky{Name: "studio"}); err != nil {
		return nil, err
	}
	// A metal's lower half shows only the ground, while fire needs the dark.
	if m.Properties.Shader != materials.Fire {
		doc.Stage.GroundColor = materials.Grey(0.27)
	}
	if !slices.ContainsFunc(states, func(s presets.State) bool { return s != presets.Peak }) {
		doc = doc.WithFlatDecay()
	}
	result, err := composite.Of(ctx, doc)
	if err != nil {
		return nil, err
	}
	for _, state := range states {
		scene := viewport.NewScene(result, image.Pt(side, side), *doc.Conditions.Of(state))
		scene.Camera = scene.Camera.Zoom(1.08).Orbit(0, 10)
		picture, err := s.renderer.Render(ctx, scene, samples, nil)
		if err != nil {
			return nil, err
		}
		pictures = append(pictures, picture)
	}
	return pictures, nil
}

func (s *Studio) modelOf(ctx context.Context, m *library.Material, side int) (*stack.Document, error) {
	if !m.IsSmart() {
		return bake.Missing(ctx, sphereOf(m, side), nil, nil)
	}
	// A smart material needs edges and creases to show itself on.
	doc := stack.New(m.Name, ball())
	doc.AssignEverywhere(m)
	doc.Stage.Ground, doc.Stage.Shadows = false, false
	doc.Resize(3 * side)
	for _, id := range doc.Sheets() {
		doc.Sheet(id).Maps = s.baked[id.Set]
	}
	doc, err := bake.Missing(ctx, doc, nil, nil)
	if err != nil {
		return nil, err
	}
	for _, id := range doc.Sheets() {
		s.baked[id.Set] = doc.Sheet(id).Maps
	}
	return doc, nil
}

func sphereOf(m *library.Material, side int) *stack.Document {
	doc := stack.New(m.Name, sphere())
	doc.AssignEverywhere(m)
	doc.Stage.Ground, doc.Stage.Shadows = false, false
	used := &doc.Materials[0]
	for _, tiling := range []*materials.Transform{&used.Tiling, &used.ReliefTiling} {
		tiling.Repeat = [2]float32{tiling.Scale()[0] * closer, tiling.Scale()[1] * closer}
	}
	for _, id := range doc.Sheets() {
		doc.Sheet(id).Resize(2 * side)
	}
	return doc
}
