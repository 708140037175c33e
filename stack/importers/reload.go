package importers

import (
	"bytes"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"patina/assets"
	"patina/materials/layers"
	"patina/stack"
)

// Reload reads some changed files again. Its edit swaps the pictures and the
// model that came from them and keeps every layer and setting, so it also suits
// a later version of the document. The edit is nil if nothing differs. A file
// that is no picture of the document is taken for part of its model.
func Reload(ctx context.Context, doc *stack.Document, changed []string) (_ stack.Edit, notes []string, _ error) {
	r := reloader{newImporter(ctx), doc, changed, map[*layers.Picture]*layers.Picture{}}
	pictures := doc.Pictures()
	var stale []*layers.Picture
	modelChanged := false
	for _, path := range changed {
		made := slices.DeleteFunc(slices.Clone(pictures), func(p *layers.Picture) bool { return p.Path != path })
		if len(made) == 0 {
			modelChanged = true
		} else if err := r.reread(path, made); err != nil {
			return nil, nil, err
		}
		stale = append(stale, slices.DeleteFunc(made, func(p *layers.Picture) bool { return derivation(p) == "" })...)
	}
	var swapModel stack.Edit
	modelChanged = modelChanged && modelFile(doc) != ""
	if modelChanged || len(stale) > 0 {
		var err error
		if swapModel, err = r.reimport(modelChanged); err != nil {
			return nil, nil, err
		}
	}
	if len(r.swaps) == 0 && swapModel == nil {
		return nil, nil, nil
	}
	for _, path := range changed {
		r.note("Reloaded %s.", filepath.Base(path))
	}
	return func(d *stack.Document) {
		swapPictures(d, r.swaps)
		if swapModel != nil {
			swapModel(d)
		}
	}, r.notes, nil
}

type reloader struct {
	*importer
	doc     *stack.Document
	changed []string
	swaps   map[*layers.Picture]*layers.Picture
}

// reread swaps the pictures that are a file as it stands.
func (r *reloader) reread(path string, made []*layers.Picture) error {
	fresh, err := layers.ReadPicture(path)
	if err != nil {
		return err
	}
	for _, old := range made {
		if derivation(old) == "" && !bytes.Equal(old.File, fresh.File) {
			r.swaps[old] = fresh
		}
	}
	return nil
}

// reimport opens the document's origin again, for its model and for the
// pictures that were worked out from its files or lay inside them.
func (r *reloader) reimport(modelChanged bool) (swapModel stack.Edit, _ error) {
	var fresh *stack.Document
	if r.doc.Origin != "" {
		var err error
		fresh, err = newImporter(r.ctx).open(r.doc.Origin)
		if err != nil && modelChanged {
			return nil, err
		}
	}
	next := r.doc.Clone()
	reshaped := modelChanged && !sameModel(r.doc.Model, fresh.Model)
	if reshaped {
		swapModel = func(d *stack.Document) {
			if d.Model == r.doc.Model {
				adoptModel(d, fresh.Clone())
			}
		}
		swapModel(next)
		if fresh.Model.GeneratedUVs {
			r.note("The model's object UVs were made anew, so check any paint that lies on them.")
		}
	}
	for _, id := range next.Sheets() {
		for source := range layers.Sources(next.Sheet(id).Layers) {
			old := source.Picture
			if old == nil {
				continue
			}
			derivedFromChange := derivation(old) != "" && slices.Contains(r.changed, old.Path)
			if !modelChanged && !derivedFromChange {
				continue
			}
			twin := counterpart(old, next, id, fresh, reshaped)
			if twin == nil && strings.HasSuffix(old.Name, "("+movedToNewUVs+")") && (reshaped || !modelChanged) {
				twin = r.carryAgain(old, next, id)
			}
			if twin != nil && twin != old && (twin.File == nil || !bytes.Equal(twin.File, old.File)) {
				r.swaps[old] = twin
			}
		}
	}
	return swapModel, r.ctx.Err()
}

// counterpart finds, in the fresh import of a sheet, the picture that stands for
// an old one. On a new model a picture may have come to need carrying, or ceased to.
func counterpart(old *layers.Picture, doc *stack.Document, id stack.SheetID, fresh *stack.Document, reshaped bool) (twin *layers.Picture) {
	unmoved := func(p *layers.Picture) string { return strings.TrimSuffix(p.Name, fmt.Sprintf(" (%s)", movedToNewUVs)) }
	for source := range layers.Sources(freshLayers(doc, id, fresh)) {
		p := source.Picture
		if p == nil || p.Path != old.Path {
			continue
		}
		if p.Name == old.Name {
			return p
		}
		if reshaped && unmoved(p) == unmoved(old) {
			twin = p
		}
	}
	return twin
}

// freshLayers are those of the fresh sheet that a sheet's parts use. A skin goes by its number, and an unused sheet by name.
func freshLayers(doc *stack.Document, id stack.SheetID, fresh *stack.Document) []layers.Layer {
	if fresh == nil {
		return nil
	}
	if parts := doc.PartsOf(id); len(parts) > 0 && len(fresh.Parts) == len(doc.Parts) && fresh.Skins() == nil {
		return fresh.Sheet(fresh.Parts[parts[0]].Sheet(id.Set)).Layers
	}
	sheet := doc.Sheet(id)
	for _, other := range fresh.Sheets() {
		twin := fresh.Sheet(other)
		if other.Set == id.Set && twin.Skin == sheet.Skin && (sheet.Skin != "" || twin.Name == sheet.Name) {
			return twin.Layers
		}
	}
	return nil
}

// carryAgain redoes a picture that a texture set, applied later, put on an object.
func (r *reloader) carryAgain(old *layers.Picture, doc *stack.Document, id stack.SheetID) *layers.Picture {
	in := assets.Input{Image: assets.ImageAt(old.Path)}
	picture, err := decode(in.Image)
	if err != nil || len(doc.PartsOf(id)) == 0 {
		return nil
	}
	r.pictures[in.Image] = picture
	move := transfer{before: doc.Model, after: doc.Model, parts: doc.PartsOf(id), set: int(id.Set)}
	move.width, move.height = old.Image.Size()
	return r.pictures[r.carry(in, move, carryData).Image]
}
