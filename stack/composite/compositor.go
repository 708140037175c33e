// Package composite turns a document's layers into texels.
//
// It works on the CPU, a tile at a time and in floating point, and rounds to 8
// bits once at the end, so that an export is the same on any machine.
package composite

import (
	"context"
	"slices"

	"patina/materials"
	"patina/materials/layers"
	"patina/stack"
)

// Of composites a document once.
func Of(ctx context.Context, doc *stack.Document) (*stack.Composite, error) {
	return new(Compositor).Exact(ctx, doc)
}

// Blank composites none of a document's sheets, for a caller that has no room
// for them all and fills them in with OfSheet.
func Blank(ctx context.Context, doc *stack.Document) (*stack.Composite, error) {
	return new(Compositor).compose(ctx, doc, nil, false)
}

// OfSheet composites one of a document's sheets.
func OfSheet(ctx context.Context, doc *stack.Document, id stack.SheetID) (stack.Textures, error) {
	textures, _, err := new(sheetResults).compose(ctx, id.Set, describe(doc, id), false)
	return textures, err
}

// Compositor follows a document through its edits, redoing only the channels
// and tiles that each one changed. The zero value is ready, for one goroutine.
type Compositor struct {
	sheets map[layers.UID]*sheetResults
}

// sheetResults are the last exact and the last coarse textures of one sheet.
type sheetResults struct {
	exact, coarse sheetResult
}

// planeNoise stands for the blend plane's noise, which is composited as a sheet of its own.
var planeNoise = stack.MaterialID(-1)

// Exact composites every texture at its full size. If it is cancelled, the
// next call still reuses the textures that it finished.
func (c *Compositor) Exact(ctx context.Context, doc *stack.Document) (*stack.Composite, error) {
	return c.compose(ctx, doc, doc.Sheets(), false)
}

// Preview is Exact where that is quick, as after a brush dab. Textures with
// more to redo come out small, and the result says that it is coarse.
func (c *Compositor) Preview(ctx context.Context, doc *stack.Document) (*stack.Composite, error) {
	return c.compose(ctx, doc, doc.Sheets(), true)
}

func (c *Compositor) compose(ctx context.Context, doc *stack.Document, ids []stack.SheetID, hurry bool) (*stack.Composite, error) {
	out := &stack.Composite{
		Document:  doc,
		Materials: make([]stack.Textures, len(doc.Materials)),
		Objects:   make([]stack.Textures, len(doc.Objects)),
	}
	if plane := doc.Stage.Plane; plane.On && !plane.Noise.IsFlat() {
		ids = append(ids, planeNoise)
	}
	kept := c.keepOnly(doc, ids)
	for i, id := range ids {
		textures, coarse, err := kept[i].compose(ctx, id.Set, describe(doc, id), hurry)
		if err != nil {
			return nil, err
		}
		out.Coarse = out.Coarse || coarse
		if id == planeNoise {
			out.PlaneNoise = textures[materials.OpticsMap]
		} else {
			*out.Of(id) = textures
		}
	}
	return out, nil
}

func (r *sheetResults) compose(ctx context.Context, set materials.UVSet, s sheet, hurry bool) (out stack.Textures, coarse bool, _ error) {
	recipes := s.recipes()
	for _, t := range texturesOf(set) {
		results := &r.exact
		work := results.plan(t, s, recipes, out[materials.OpticsMap])
		// Albedo is made from the optics beside it, so it is coarse if they are.
		if hurry && (work.slow() || t == materials.AlbedoMap && coarse && work.readsOptics) {
			results = &r.coarse
			coarse = true
			work = results.plan(t, s.shrunk(), recipes, out[materials.OpticsMap])
		}
		made, err := work.run(ctx)
		if err != nil {
			return out, false, err
		}
		results[t], out[t] = made, made.texels
	}
	return out, coarse, nil
}

// keepOnly returns the results of some sheets, wherever they stood before, and forgets all others.
func (c *Compositor) keepOnly(doc *stack.Document, ids []stack.SheetID) []*sheetResults {
	before := c.sheets
	c.sheets = map[layers.UID]*sheetResults{}
	kept := make([]*sheetResults, len(ids))
	for i, id := range ids {
		var uid layers.UID // no sheet's, for the plane's noise
		if id != planeNoise {
			uid = doc.UIDOf(id)
		}
		kept[i] = before[uid]
		if kept[i] == nil {
			kept[i] = new(sheetResults)
		}
		c.sheets[uid] = kept[i]
	}
	return kept
}

// texturesOf lists a UV set's textures, with optics before the albedo that depends on them.
func texturesOf(set materials.UVSet) []materials.Texture {
	list := set.Textures()
	if optics := slices.Index(list, materials.OpticsMap); optics > 0 {
		list[0], list[optics] = list[optics], list[0]
	}
	return list
}

func describe(doc *stack.Document, id stack.SheetID) sheet {
	if id == planeNoise {
		const side = 256
		red := layers.New("", layers.Channels{materials.MSpec: doc.Stage.Plane.Noise})
		return sheet{frame: frame{Grid: gridOf(side, side)}, layers: []layers.Layer{red}}
	}
	s := doc.Sheet(id)
	tiles := id.Set == materials.MaterialUV && doc.Materials[id.Index].Clamp == [2]bool{}
	return sheet{frame{Grid: s.Grid(), clamped: !tiles}, s.Layers, s.Maps}
}
