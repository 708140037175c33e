package export

import (
	"patina/materials"
	"patina/presets"
	"patina/stack"
	"patina/stack/manifest"
	"patina/textures"
	"patina/textures/dxt"
)

// Options are the artist's choices. The zero value is the standard DDS stack.
type Options struct {
	// Target is the name of one of Targets.
	Target  string      `json:"target,omitempty"`
	Quality dxt.Quality `json:"quality"`
	// MaterialSide and ObjectSide are the longer side of those textures. Zero keeps each sheet's own size.
	MaterialSide int `json:"material_side,omitzero"`
	ObjectSide   int `json:"object_side,omitzero"`

	Normals   manifest.NormalFormat `json:"normals"`
	GreenDown bool                  `json:"green_down,omitzero"`
	Dither    bool                  `json:"dither,omitzero"`
	// Flatten resamples relief into forms and zones, for an engine that takes exactly five textures.
	Flatten bool `json:"flatten,omitzero"`
	// Condition is the state to bake in, for a target whose shader cannot decay.
	Condition presets.State `json:"condition,omitzero"`
}

// Check refuses options that no export could follow.
func (o Options) Check() error {
	for _, side := range []int{o.MaterialSide, o.ObjectSide} {
		if side != 0 {
			if err := textures.CheckSize(side, side); err != nil {
				return err
			}
		}
	}
	_, err := TargetNamed(o.Target)
	return err
}

// fit scales a size of one UV set's textures to the chosen side, keeping its shape.
func (o Options) fit(set materials.UVSet, size textures.Grid) textures.Grid {
	if side := [...]int{o.MaterialSide, o.ObjectSide}[set]; side != 0 {
		return size.Resized(side)
	}
	return size
}

// Texels counts those of every sheet as it will be drawn. An export's memory goes by it.
func (o Options) Texels(doc *stack.Document) (count int) {
	doc = o.enlarge(doc)
	for _, id := range doc.Sheets() {
		count += doc.Sheet(id).Width * doc.Sheet(id).Height
	}
	return count
}

// enlarge has the layers drawn at any size that is larger than their sheet's,
// which keeps patterns sharp. Smaller sizes are made afterwards, as mips are.
// If there is no such size, it returns the document itself.
func (o Options) enlarge(doc *stack.Document) *stack.Document {
	result, larger := doc, doc.Clone()
	for _, id := range doc.Sheets() {
		sheet := larger.Sheet(id)
		if size := o.fit(id.Set, sheet.Grid()); size.Width > sheet.Width || size.Height > sheet.Height {
			result, sheet.Width, sheet.Height = larger, max(sheet.Width, size.Width), max(sheet.Height, size.Height)
		}
	}
	return result
}
