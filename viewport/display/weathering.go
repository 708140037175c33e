package display

import (
	"context"
	"slices"

	"patina/materials/layers"
	"patina/stack"
	"patina/stack/composite"
	"patina/stack/weather"
	"patina/textures"
	"patina/viewport"
)

// substances draws every material in the colours of what it is made of, and lists those.
func substances(ctx context.Context, doc *stack.Document) (overlay viewport.Overlay, found []weather.Share, _ error) {
	overlay = viewport.Overlay{}
	for i := range doc.Materials {
		id := stack.MaterialID(i)
		if doc.PartsOf(id) == nil {
			continue
		}
		makeup, err := composite.Makeup(ctx, doc, i)
		if err != nil {
			return nil, nil, err
		}
		overlay[id] = textures.Cut(makeup.Markers())
		for _, share := range makeup.Shares() {
			if !slices.ContainsFunc(found, func(s weather.Share) bool { return s.Name == share.Name }) {
				found = append(found, share)
			}
		}
	}
	return overlay, found, nil
}

// cause draws one of weathering's causes on every object.
func (b *Builder) cause(ctx context.Context, doc *stack.Document, name layers.Map) (_ viewport.Overlay, err error) {
	if b.site, err = weather.SiteOf(ctx, weather.SceneOf(doc), nil); err != nil {
		return nil, err
	}
	overlay := viewport.Overlay{}
	for object, picture := range b.site.CausePictures(name, doc.GroundHeight(), doc.Weather.Leaks) {
		overlay[stack.ObjectID(object)] = textures.Cut(picture)
	}
	return overlay, nil
}
