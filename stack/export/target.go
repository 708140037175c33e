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

	// lacksPlane marks a port of our shader that has no blend plane, and drawsLooks one that reads palettes.
	lacksPlane, drawsLooks bool
	// order places it in the menu.
	order int
	write func(*job) error
	// fault is what is wrong with a user's packing.
	fault error
}

var registered []Target

// register lists a target. Each target's file calls it from init.
func register(t Target) { registered = append(registered, t) }

// Targets lists the kinds of export in menu order. It reads the user's packings.
func Targets() []Target {
	targets := slices.Clone(registered)
	for _, t := range packingTargets() {
		if !slices.ContainsFunc(targets, named(t.Name)) {
			targets = append(targets, t)
		}
	}
	slices.SortStableFunc(targets, func(a, b Target) int { return a.order - b.order })
	return targets
}

func named(name string) func(Target) bool {
	return func(t Target) bool { return strings.EqualFold(t.Name, name) }
}

// TargetNamed finds a target in any letter case, or reads the packing at a path. No name means dds.
func TargetNamed(name string) (Target, error) {
	if i := slices.IndexFunc(registered, named(cmp.Or(name, "dds"))); i >= 0 {
		return registered[i], nil
	}
	if isPackingFile(name) {
		t := readPacking(name)
		return t, t.fault
	}
	var names []string
	for _, t := range Targets() {
		if named(name)(t) {
			return t, t.fault
		}
		names = append(names, t.Name)
	}
	return Target{}, fmt.Errorf("the target %q is not one of %s", name, strings.Join(names, ", "))
}
