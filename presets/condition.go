// Package presets holds the four conditions, and looks with their palettes.
package presets

import (
	"slices"

	"patina/materials"
	"patina/textures"
)

// Condition is defined beside the shading that reads it.
type Condition = materials.Condition

// State names one of the four presets.
type State int

// The states, in the order of an item's life.
const (
	Peak State = iota
	Declining
	Decayed
	Dead
	StateCount
)

var stateNames = []string{"peak", "declining", "decayed", "dead"}

// String is the state's name, as the command line spells it.
func (s State) String() string { return stateNames[s] }

// StateByName finds a state by its name.
func StateByName(name string) (State, bool) {
	i := slices.Index(stateNames, name)
	return State(i), i >= 0
}

// Conditions are a project's four presets.
type Conditions struct {
	Peak      Condition `json:"peak"`
	Declining Condition `json:"declining"`
	Decayed   Condition `json:"decayed"`
	Dead      Condition `json:"dead"`
}

// DefaultConditions are the format's standard four.
func DefaultConditions() Conditions {
	return Conditions{
		Peak:      Condition{Glow: 1},
		Declining: Condition{Wear: 0.3, Grime: 0.2, Glow: 0.6},
		Decayed:   Condition{Wear: 0.68, Grime: 0.45, Dust: 0.08, Glow: 0.25},
		Dead:      Condition{Wear: 1, Grime: 0.25, Dust: 0.3, Dead: true},
	}
}

// Of points to one preset.
func (c *Conditions) Of(s State) *Condition {
	byState := [StateCount]*Condition{&c.Peak, &c.Declining, &c.Decayed, &c.Dead}
	return byState[s]
}

// At blends the presets along a life that runs from 0 (peak) to 3 (dead).
// The dead switch cannot blend, so it flips on reaching the next preset.
func (c *Conditions) At(age float32) Condition {
	if age >= float32(Dead) {
		return c.Dead
	}
	age = max(age, 0)
	from := c.Of(State(age))
	to := c.Of(State(age) + 1)
	t := age - float32(int(age))
	return Condition{
		Wear:  textures.Mix(from.Wear, to.Wear, t),
		Grime: textures.Mix(from.Grime, to.Grime, t),
		Dust:  textures.Mix(from.Dust, to.Dust, t),
		Glow:  textures.Mix(from.Glow, to.Glow, t),
		Dead:  from.Dead,
	}
}
