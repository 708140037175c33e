// Package noise makes tileable procedural patterns.
package noise

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"slices"
)

// maxScale is the most features that may fit across a tile.
const maxScale = 1024

// Pattern describes a tileable grey picture. It is comparable, so it can key a
// cache. In every field but Kind, zero gives the kind's usual look.
type Pattern struct {
	Kind string `json:"kind"`
	// Scale is how many features fit across one tile, counted across their narrow side.
	Scale float32 `json:"scale,omitzero"`
	Seed  int     `json:"seed,omitzero"`
	// Stretch is a feature's length along U over its length along V.
	Stretch float32 `json:"stretch,omitzero"`
	// Amount runs from −1 to 1. Its meaning is the kind's, such as the width of joints.
	Amount float32 `json:"amount,omitzero"`
	// Warp, from 0 to 1, bends the picture by up to that share of a feature.
	Warp float32 `json:"warp,omitzero"`
}

// Check refuses a pattern that cannot be drawn as it is written.
func (p Pattern) Check() error {
	if _, ok := KindByName(p.Kind); !ok {
		return fmt.Errorf("there is no pattern called %q", p.Kind)
	}
	for _, field := range []struct {
		name             string
		value, low, high float32
	}{
		{"scale", p.Scale, 0, maxScale}, {"stretch", p.Stretch, 0, maxScale},
		{"amount", p.Amount, -1, 1}, {"warp", p.Warp, 0, 1},
	} {
		if !(field.value >= field.low && field.value <= field.high) {
			return fmt.Errorf("a pattern's %s runs from %g to %g, not %g", field.name, field.low, field.high, field.value)
		}
	}
	return nil
}

// UnmarshalJSON refuses unknown keys and all that Check does.
func (p *Pattern) UnmarshalJSON(data []byte) error {
	type fields Pattern
	if err := decodeStrictly(data, (*fields)(p)); err != nil || *p == (Pattern{}) {
		return err
	}
	return p.Check()
}

func decodeStrictly(data []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	return decoder.Decode(into)
}

// Kind is one family of patterns.
type Kind struct {
	Name, Label string
	// Scale and Stretch stand in for a pattern's zeros.
	Scale, Stretch float32
	// Amount says what a pattern's Amount changes, or is empty.
	Amount string
	// period is how many features make the smallest repeat.
	period int
	// texels is how many a feature must span to be drawn without supersampling.
	texels int
	draw   func(*scan)
}

// KindByName finds one of Kinds.
func KindByName(name string) (Kind, bool) {
	i := slices.IndexFunc(Kinds, func(k Kind) bool { return k.Name == name })
	if i < 0 {
		return Kind{}, false
	}
	return Kinds[i], true
}

// lattice is a whole number of features along U and V, and their random numbers.
type lattice struct {
	columns, rows int
	seed          uint32
}

func (p Pattern) lattice(kind Kind) lattice {
	scale := min(cmp.Or(p.Scale, kind.Scale), maxScale)
	stretch := cmp.Or(p.Stretch, kind.Stretch)
	whole := func(count float32) int {
		return kind.period * max(1, int(math.Round(float64(count)/float64(kind.period))))
	}
	return lattice{whole(scale / max(stretch, 1)), whole(scale * min(stretch, 1)), hash(uint32(p.Seed) + 1)}
}

// finer returns a lattice of more features, with other random numbers.
func (l lattice) finer(alongU, alongV int) lattice {
	return lattice{l.columns * alongU, l.rows * alongV, hash(l.seed + uint32(31*alongU+alongV))}
}

// at is the random number of one feature, whose place may lie outside the tile.
func (l lattice) at(column, row int) rng { return inRow(l.rowSeed(row), wrap(column, l.columns)) }

func (l lattice) rowSeed(row int) uint32 { return l.seed + uint32(wrap(row, l.rows))*0x85ebca77 }

func inRow(seed uint32, column int) rng { return rng(hash(seed + uint32(column)*0x9e3779b1)) }
