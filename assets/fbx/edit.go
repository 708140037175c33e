package fbx

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"patina/assets/fbx/record"
)

// hasNumberedObjects is false for FBX 6, which tells objects apart by their names.
func (d *document) hasNumberedObjects() bool { return d.HasArrays() }

// section returns a top record, which it adds if need be.
func (d *document) section(name string) *record.Record {
	if d.Child(name) == nil {
		d.With(record.New(name).With())
	}
	return d.Child(name)
}

// add puts a new object in the file. Its class and its name's class differ for some, as in "Deformer" and "SubDeformer".
func (d *document) add(class string, name record.ObjectName, kind string, fields ...*record.Record) *object {
	// A control character would end the name early in some readers.
	name.Name = strings.Join(strings.FieldsFunc(name.Name, unicode.IsControl), " ")
	o := &object{name: name.Name, kind: kind}
	if d.hasNumberedObjects() {
		const firstID = 1_000_000
		o.id.number = firstID + int64(len(d.byID))
		for d.byID[o.id] != nil {
			o.id.number++
		}
		o.reference = o.id.number
		o.Record = record.New(class, o.reference, name, kind)
	} else {
		for copies := 2; d.byID[objectID{name: name.Class + "::" + name.Name}] != nil; copies++ {
			name.Name = fmt.Sprint(o.name, " ", copies)
		}
		o.id.name = name.Class + "::" + name.Name
		o.reference = name
		o.Record = record.New(class, name, kind)
	}
	d.section("Objects").With(o.With(fields...))
	d.objects = append(d.objects, o)
	d.byID[o.id] = o
	return o
}

// connect links one object to another, or to one of its properties.
func (d *document) connect(from, to *object, property string) {
	values := []any{"OO", from.reference, to.reference}
	if property != "" {
		values = []any{"OP", from.reference, to.reference, property}
	}
	name := "Connect"
	if d.hasNumberedObjects() {
		name = "C"
	}
	d.section("Connections").With(record.New(name, values...))
}

// duplicate copies a mesh with its skin and blend shapes. The same bones and curves drive the copy.
func (d *document) duplicate(o *object, copies map[*object]*object) *object {
	if copies[o] != nil {
		return copies[o]
	}
	twin := d.add(o.Name, record.ObjectName{Class: o.class, Name: o.name}, o.kind, o.Clone().Children...)
	copies[o] = twin
	for _, l := range o.inputs {
		if l.from.Name == "Deformer" || l.from.Name == "Geometry" {
			l.from = d.duplicate(l.from, copies)
		}
		d.connect(l.from, twin, l.property)
	}
	return twin
}

// remove takes objects out of the file, with their links.
func (d *document) remove(unwanted func(*object) bool) {
	gone := map[*record.Record]bool{}
	for _, o := range d.objects {
		gone[o.Record] = unwanted(o)
	}
	for _, connection := range d.Child("Connections").All() {
		from, to, _ := endsOf(connection)
		for _, end := range []*object{d.byID[idOf(from)], d.byID[idOf(to)]} {
			if end != nil && gone[end.Record] {
				gone[connection] = true
			}
		}
	}
	isGone := func(r *record.Record) bool { return gone[r] }
	d.Child("Objects").Delete(isGone)
	d.Child("Connections").Delete(isGone)
	d.objects = slices.DeleteFunc(d.objects, func(o *object) bool { return gone[o.Record] })
	maps.DeleteFunc(d.byID, func(_ objectID, o *object) bool { return gone[o.Record] })
}

// recount brings the number of objects in each class up to date.
func (d *document) recount() {
	counts := map[string]int{}
	for _, o := range d.objects {
		counts[o.Name]++
	}
	definitions := d.section("Definitions")
	definitions.Set(record.New("Count", len(d.objects)+1))
	for definition := range definitions.Each("ObjectType") {
		if class := definition.At(0).String(); class != "GlobalSettings" {
			definition.Set(record.New("Count", counts[class]))
			delete(counts, class)
		}
	}
	for _, o := range d.objects {
		if counts[o.Name] > 0 {
			definitions.With(record.New("ObjectType", o.Name).With(record.New("Count", counts[o.Name])))
			delete(counts, o.Name)
		}
	}
}

// newProperty is a property to write. Its flags hold "A" if it can be animated, and "U" if it is not a standard one.
type newProperty struct {
	name, kind, label, flags string
	values                   []any
}

func numberProperty(name string, value float64) newProperty {
	return newProperty{name, "Number", "", "A", []any{value}}
}

func colorProperty(name string, grey float64) newProperty {
	return newProperty{name, "Color", "", "A", []any{grey, grey, grey}}
}

func intProperty(name string, value int) newProperty {
	return newProperty{name, "int", "Integer", "", []any{value}}
}

func (d *document) newProperties(list ...newProperty) *record.Record {
	if !d.hasNumberedObjects() {
		written := record.New("Properties60").With()
		for _, p := range list {
			written.With(record.New("Property", append([]any{p.name, p.kind, p.flags}, p.values...)...))
		}
		return written
	}
	written := record.New("Properties70").With()
	for _, p := range list {
		written.With(record.New("P", append([]any{p.name, p.kind, p.label, p.flags}, p.values...)...))
	}
	return written
}
