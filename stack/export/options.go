package export

import (
	"cmp"
	"fmt"
	"strings"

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

// Target is a kind of export.
type Target struct {
	Name, Label string
	// Tip says what is written, in an artist's words.
	Tip string
	// Compressed marks a target that ships DXT blocks, so that quality and dithering matter.
	Compressed bool

	write func(*job) error
}

// Targets lists the kinds of export in menu order. Another adds its line here and its writer in a file of its own.
func Targets() []Target {
	return []Target{
		{Name: "dds", Label: "DDS stack", Compressed: true, write: writeStack,
			Tip: "The five textures, compressed and with mips, ready for a game to load."},
		{Name: "png", Label: "PNG stack", write: writeStack,
			Tip: "The five textures without loss, for an engine that compresses them itself."},
	}
}

func (o Options) target() (Target, error) {
	var names []string
	for _, t := range Targets() {
		if strings.EqualFold(t.Name, cmp.Or(o.Target, "dds")) {
			return t, nil
		}
		names = append(names, t.Name)
	}
	return Target{}, fmt.Errorf("the target %q is not one of %s", o.Target, strings.Join(names, ", "))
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
	_, err := o.target()
	return err
}

// fit scales a size of one UV set's textures to the chosen side, keeping its shape.
func (o Options) fit(set materials.UVSet, size textures.Grid) textures.Grid {
	sheet := stack.Sheet{Width: size.Width, Height: size.Height}
	if side := [...]int{o.MaterialSide, o.ObjectSide}[set]; side != 0 {
		sheet.Resize(side)
	}
	return sizeOf(&sheet)
}

// enlarge has the layers drawn at any size that is larger than their sheet's,
// which keeps patterns sharp. Smaller sizes are made afterwards, as mips are.
func (o Options) enlarge(doc *stack.Document) *stack.Document {
	doc = doc.Clone()
	for _, id := range doc.Sheets() {
		sheet := doc.Sheet(id)
		size := o.fit(id.Set, sizeOf(sheet))
		sheet.Width, sheet.Height = max(sheet.Width, size.Width), max(sheet.Height, size.Height)
	}
	return doc
}

func sizeOf(s *stack.Sheet) textures.Grid { return textures.Grid{Width: s.Width, Height: s.Height} }
