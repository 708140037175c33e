package presets

import (
	"slices"
	"strings"

	"patina/materials"
	"patina/textures"
)

// MaxRows is the most materials that a look holds.
const MaxRows = 32

// BuildingRows are the rows that every built-in look starts with, so that a
// building baked for one uses any of them.
var BuildingRows = []string{"wall", "trim", "roof", "floor", "frame", "metal", "glass"}

// Look is a set of materials that many models share through one small palette.
// One that is shared never changes: an edit works on a Clone.
type Look struct {
	Name       string        `json:"name"`
	GrimeColor materials.RGB `json:"grime_color"`
	DustColor  materials.RGB `json:"dust_color"`
	// EmissionMax is the light that an emission of 1 stands for.
	EmissionMax float32 `json:"emission_max"`
	Rows        []Row   `json:"rows"`
}

// Row is one material in its four versions.
type Row struct {
	Name string `json:"name"`
	// Library names the library material that the row was made from.
	Library string `json:"library,omitempty"`
	Made    Ramp   `json:"made"`
	Decayed Ramp   `json:"decayed"`
	Dead    Ramp   `json:"dead"`
	Mottle  Ramp   `json:"mottle"`
}

// Block names one version of a material.
type Block int

// The blocks, from the left of a palette.
const (
	MadeBlock Block = iota
	DecayedBlock
	DeadBlock
	MottleBlock
	BlockCount
)

var blockNames = [BlockCount]string{"made", "decayed", "dead", "mottle"}

// String is the block's name.
func (b Block) String() string { return blockNames[b] }

// Glows reports whether the block may emit light, which the dead ones never do.
func (b Block) Glows() bool { return b < DeadBlock }

// Of points to one of the row's blocks.
func (r *Row) Of(b Block) *Ramp {
	byBlock := [BlockCount]*Ramp{&r.Made, &r.Decayed, &r.Dead, &r.Mottle}
	return byBlock[b]
}

// Shade is a material at one level of light. All values run from 0 to 1, and colours are linear.
type Shade struct {
	// Color is the colour seen, which is the base colour of metal/roughness.
	Color     materials.RGB `json:"color"`
	Occlusion float32       `json:"occlusion"`
	Roughness float32       `json:"roughness"`
	Metal     float32       `json:"metal"`
	Emission  materials.RGB `json:"emission,omitzero"`
}

// Ramp is two or more shades, evenly spaced from a material's darkest to its
// lightest. It is replaced, never edited in place.
type Ramp []Shade

// At is the shade at a light. Beyond 0 and 1 the ramp runs straight on.
func (r Ramp) At(light float32) Shade {
	at := light * float32(len(r)-1)
	i := min(max(int(at), 0), len(r)-2)
	return r[i].mix(r[i+1], at-float32(i))
}

// WithEnds moves the ramp's ends, and the shades between them in proportion,
// so that one painted by hand keeps its bends.
func (r Ramp) WithEnds(dark, light Shade) Ramp {
	moved := make(Ramp, len(r))
	for i, shade := range r {
		t := float32(i) / float32(len(r)-1)
		was, now := r[0].mix(r[len(r)-1], t), dark.mix(light, t)
		moved[i] = shade
		for j, value := range moved[i].values() {
			*value = textures.Saturate(*value - *was.values()[j] + *now.values()[j])
		}
	}
	return moved
}

func (s *Shade) values() [9]*float32 {
	return [...]*float32{
		&s.Color[0], &s.Color[1], &s.Color[2], &s.Occlusion, &s.Roughness, &s.Metal, &s.Emission[0], &s.Emission[1], &s.Emission[2],
	}
}

func (s Shade) mix(other Shade, t float32) Shade {
	for i, value := range s.values() {
		*value = textures.Mix(*value, *other.values()[i], t)
	}
	return s
}

// Clone returns a copy to edit.
func (l *Look) Clone() *Look {
	c := *l
	c.Rows = slices.Clone(l.Rows)
	return &c
}

// RowByName returns the index of a row, or −1.
func (l *Look) RowByName(name string) int {
	return slices.IndexFunc(l.Rows, func(r Row) bool { return strings.EqualFold(r.Name, strings.TrimSpace(name)) })
}
