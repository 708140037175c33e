// Package targets lists every kind of export, and runs one by its name.
//
// To add a target, give it a package that declares an export.Target, and put that in builtIn.
package targets

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"patina/stack"
	"patina/stack/export"
	"patina/stack/export/blender"
	"patina/stack/export/glb"
	"patina/stack/export/godot"
	"patina/stack/export/native"
	"patina/stack/export/packing"
	"patina/stack/export/quake"
	"patina/stack/export/three"
	"patina/stack/export/unity"
	"patina/stack/export/unreal"
	"patina/stack/export/zeroad"
)

// builtIn lists the targets in menu order, with the packings in their place. The first is the default.
func builtIn(packings []export.Target) []export.Target {
	return slices.Concat(
		[]export.Target{native.DDS, native.PNG, glb.Target},
		[]export.Target{zeroad.Target, godot.Target, three.Target, blender.Target, unity.Target, unreal.Target},
		packings,
		[]export.Target{quake.Target},
	)
}

// BuiltIn lists the targets that come with Patina.
func BuiltIn() []export.Target { return builtIn(packing.BuiltIn()) }

// All lists the user's packings too. One may replace a packing of ours, but no other target.
func All() []export.Target {
	return builtIn(slices.DeleteFunc(packing.All(), func(p export.Target) bool {
		_, taken := find(builtIn(nil), p.Name)
		return taken
	}))
}

// Named finds a target in any letter case, or reads the packing at a path. No name means the default.
func Named(name string) (export.Target, error) {
	if name == "" {
		return builtIn(nil)[0], nil
	}
	if packing.IsFile(name) {
		t := packing.Read(name)
		return t, t.Fault
	}
	all := All()
	if t, found := find(all, name); found {
		return t, t.Fault
	}
	return export.Target{}, fmt.Errorf("the target %q is not one of %s", name, strings.Join(Names(all), ", "))
}

// Names lists the names of some targets.
func Names(list []export.Target) (names []string) {
	for _, t := range list {
		names = append(names, t.Name)
	}
	return names
}

func find(list []export.Target, name string) (_ export.Target, found bool) {
	for _, t := range list {
		if t.IsNamed(name) {
			return t, true
		}
	}
	return export.Target{}, false
}

// For returns the target that the options name, or says why no export could follow them.
func For(o export.Options) (export.Target, error) {
	if err := o.Check(); err != nil {
		return export.Target{}, err
	}
	return Named(o.Target)
}

// Write exports doc into dir, as the target that the options name.
func Write(ctx context.Context, doc *stack.Document, dir string, o export.Options, progress stack.Progress) (*export.Report, error) {
	target, err := For(o)
	if err != nil {
		return nil, err
	}
	return target.Export(ctx, export.Request{Document: doc, Dir: dir, Options: o}, progress)
}
