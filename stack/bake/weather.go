package bake

import (
	"context"
	"fmt"
	"io"
	"sync"

	"patina/materials"
	"patina/materials/layers"
	"patina/stack"
	"patina/stack/weather"
)

// surveyOf returns a function that gives a document's site, or nil if the bake has been cancelled.
func surveyOf(ctx context.Context, doc *stack.Document) func() *weather.Site {
	return sync.OnceValue(func() *weather.Site {
		site, _ := weather.SiteOf(ctx, weather.SceneOf(doc), nil) // the bake reports a cancellation
		return site
	})
}

// cause is one of weathering's causes. It is read from the object UVs, so it serves a material's sheet too.
func (w *world) cause(name layers.Map) measure {
	return measure{components: 1, probe: func(lattice, int) probe {
		site := w.site()
		if site == nil {
			return func(*texel) materials.RGB { return materials.RGB{} }
		}
		read := site.Cause(name, w.doc.GroundHeight(), w.doc.Weather.Leaks)
		return func(t *texel) materials.RGB { return materials.RGB{read(t.Point)} }
	}}
}

// stampCause writes what a cause depends on, beside the model.
func stampCause(sum io.Writer, doc *stack.Document, name layers.Map) {
	for part := range doc.Parts {
		_, _ = fmt.Fprint(sum, doc.IsMoving(part))
	}
	switch {
	case name == layers.RunoffMap:
		_, _ = fmt.Fprint(sum, doc.Weather.Leaks)
	case name == layers.DampMap && doc.Weather.Ground != nil:
		_, _ = fmt.Fprint(sum, "at", *doc.Weather.Ground)
	case name == layers.DampMap:
		_, _ = fmt.Fprint(sum, "buried", doc.Stage.Buried)
	}
}
