// Package bake makes pictures from a model's shape.
//
// A bake works on one version of a document and returns a Result, which can be
// applied to any later version that still has the same model. The same input
// gives the same texels however many cores there are.
package bake

import (
	"errors"
	"fmt"
	"slices"

	"patina/assets"
	"patina/materials"
	"patina/materials/layers"
	"patina/stack"
	"patina/textures"
)

// MaxSamples is the most rays that a texel may take.
const MaxSamples = 16384

// Options steer a bake. Start from DefaultOptions.
type Options struct {
	// Size is the picture's longer side, or 0 for the sheet's.
	Size int
	// Samples is the number of rays for each texel.
	Samples int
	// Distance is how far rays go, in model units. At 0 occlusion has no limit,
	// and the other bakes choose one that suits the model.
	Distance float32
	// EdgeWidth is how far curvature reaches from an edge, in model units. At 0 it suits the model.
	EdgeWidth float32
	// OcclusionDistance limits occlusion in a high-poly bake, where Distance is that between the two models.
	OcclusionDistance float32
	// Uniform weighs all of the sky alike, where occlusion otherwise follows the cosine law.
	Uniform bool
	// Ground stands the model on an endless floor, for occlusion.
	Ground bool
	// Padding is how many texels islands are grown by.
	Padding int
}

// DefaultOptions fill the sheet at a quality that shows no noise.
func DefaultOptions() Options { return Options{Samples: 64, Padding: textures.Everywhere} }

// Check refuses options that make no sense.
func (o Options) Check() error {
	switch {
	case o.Samples < 1 || o.Samples > MaxSamples:
		return fmt.Errorf("%d samples is outside the limit of 1 to %d", o.Samples, MaxSamples)
	case !(o.Distance >= 0 && o.OcclusionDistance >= 0):
		return errors.New("the distance must be 0 or more")
	case !(o.EdgeWidth >= 0):
		return errors.New("the edge width must be 0 or more")
	case o.Padding < 0:
		return errors.New("the padding must be 0 or more")
	case o.Size != 0:
		return textures.CheckSize(o.Size, o.Size)
	}
	return nil
}

// grid is the size of a sheet's picture.
func (o Options) grid(sheet *stack.Sheet) textures.Grid {
	if o.Size == 0 {
		return sheet.Grid()
	}
	return sheet.Grid().Resized(o.Size)
}

// Result is a picture baked for one sheet.
type Result struct {
	Image textures.Image
	// Pictures are all the maps of a high-poly bake, and Missed is the share of texels whose rays found nothing.
	Pictures map[layers.Map]textures.Image
	Missed   float32
	// Draft marks a picture that a better one will follow.
	Draft bool

	model *assets.Model
	set   materials.UVSet
	parts []int
	store func(*stack.Sheet)
	// wanted, if set, keeps an unasked bake from replacing a map that is good.
	wanted func(*stack.Document, stack.SheetID) bool
}

// Refine hears each draft, on the goroutine that bakes. It may be nil.
type Refine func(Result)

// Apply puts the picture into a document that the caller may edit, and reports
// whether it still has a sheet that the picture fits. That is whichever sheet has
// the very parts that were baked, since the picture depends on nothing else of it.
func (r Result) Apply(doc *stack.Document) (applied bool) {
	if doc.Model != r.model || r.store == nil {
		return false
	}
	for _, id := range doc.Sheets() {
		if id.Set == r.set && slices.Equal(doc.PartsOf(id), r.parts) && (r.wanted == nil || r.wanted(doc, id)) {
			r.store(doc.Sheet(id))
			applied = true
		}
	}
	return applied
}

// putLayer gives a layer's pictures to the one of the same role, so that baking
// again keeps its masks and opacity. If there is none it inserts the layer.
func putLayer(sheet *stack.Sheet, layer layers.Layer, at int) {
	i := slices.IndexFunc(sheet.Layers, func(l layers.Layer) bool { return l.Role == layer.Role })
	if i < 0 {
		sheet.Layers = slices.Insert(sheet.Layers, at, layer)
		return
	}
	for c, source := range layer.Channels {
		sheet.Layers[i].Set(c, source)
	}
}
