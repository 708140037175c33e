package weathering

import (
	"cmp"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
)

// Leak is a place from which water runs down the model. Its numbers run from 0 to 1.
type Leak struct {
	Position mgl32.Vec3 `json:"position"`
	Amount   float32    `json:"amount"`
	Width    float32    `json:"width"`
	Length   float32    `json:"length"`
	// Rusty makes it leave rust, and not dirt and algae.
	Rusty bool `json:"rusty,omitzero"`
}

// NewLeak returns a leak that is plain to see.
func NewLeak(at mgl32.Vec3) Leak { return Leak{Position: at, Amount: 0.9, Width: 0.35, Length: 0.5} }

// Check refuses numbers that are out of range.
func (l Leak) Check() error {
	return cmp.Or(checkRange("amount", l.Amount, 0, 1), checkRange("width", l.Width, 0, 1), checkRange("length", l.Length, 0, 1))
}

var movingThings = []string{"wheel", "tyre", "tire", "rotor", "propeller"}

// SoundsMoving reports whether a part's name says that it turns.
func SoundsMoving(name string) bool {
	return slices.ContainsFunc(wordsOf(name), func(word string) bool {
		return slices.Contains(movingThings, strings.TrimSuffix(strings.ToLower(word), "s"))
	})
}
