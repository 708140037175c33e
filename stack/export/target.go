package export

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Target is a kind of export. Its flags tell the dialog which options it takes.
type Target struct {
	Name, Label string
	// Tip says what is written, in an artist's words.
	Tip string
	// Compressed marks a target that ships DXT blocks, so that quality and dithering matter.
	Compressed bool
	// Native marks the format's own files, which take every choice of normals, and Flatten.
	Native bool
	// MetalRough marks a target for another shader, so conditions and the blend plane are baked into its maps.
	MetalRough bool
	// OneCondition marks a target that holds only the chosen condition.
	OneCondition bool

	// order places it in the menu.
	order int
	write func(*job) error
}

var registered []Target

// register lists a target. Each target's file calls it from init.
func register(t Target) { registered = append(registered, t) }

// Targets lists the kinds of export in menu order.
func Targets() []Target {
	return slices.SortedStableFunc(slices.Values(registered), func(a, b Target) int { return a.order - b.order })
}

// TargetNamed finds a target in any letter case. No name means dds.
func TargetNamed(name string) (Target, error) {
	var names []string
	for _, t := range Targets() {
		if strings.EqualFold(t.Name, cmp.Or(name, "dds")) {
			return t, nil
		}
		names = append(names, t.Name)
	}
	return Target{}, fmt.Errorf("the target %q is not one of %s", name, strings.Join(names, ", "))
}
