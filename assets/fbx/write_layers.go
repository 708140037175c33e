package fbx

import (
	"slices"

	"patina/assets/fbx/record"
)

// A mesh holds each attribute in an element, such as LayerElementUV. Its Layer
// records then list one element of each kind, so the second UV set is in the second.

func newElement(kind, name, mapping, reference string) *record.Record {
	return record.New(kind, 0).With(
		record.New("Version", 101), record.New("Name", name),
		record.New("MappingInformationType", mapping), record.New("ReferenceInformationType", reference),
	)
}

// setElements replaces a mesh's elements of one kind, and lists them in its layers.
func setElements(shape *record.Record, kind string, list []*record.Record) {
	shape.Delete(func(r *record.Record) bool { return r.Name == kind })
	numbers := make([]int, len(list))
	for i, element := range list {
		numbers[i] = i
		// Autodesk's reader wants the elements before the layers.
		at := slices.Index(shape.Children, shape.Child("Layer"))
		if at < 0 {
			at = len(shape.Children)
		}
		shape.Children = slices.Insert(shape.Children, at, record.New(kind, i).With(element.Children...))
	}
	listInLayers(shape, kind, numbers)
}

// listInLayers puts the element of each number in the layer at its index. A number under 0 leaves a gap.
func listInLayers(shape *record.Record, kind string, numbers []int) {
	layers := slices.Collect(shape.Each("Layer"))
	for _, layer := range layers {
		layer.Delete(func(entry *record.Record) bool { return entry.Text("Type") == kind })
	}
	for i, number := range numbers {
		if i == len(layers) {
			layers = append(layers, record.New("Layer", i).With(record.New("Version", 100)))
			shape.With(layers[i])
		}
		if number >= 0 {
			layers[i].With(record.New("LayerElement").With(record.New("Type", kind), record.New("TypedIndex", number)))
		}
	}
}

// listedIn gives the number of the element of some kind in each of a mesh's layers, or −1.
func listedIn(shape *record.Record, kind string) (numbers []int) {
	for layer := range shape.Each("Layer") {
		number := -1
		for _, entry := range layer.All() {
			if entry.Text("Type") == kind {
				number = int(entry.Child("TypedIndex").At(0).Int())
			}
		}
		numbers = append(numbers, number)
	}
	return numbers
}

// gather picks entries of some width from a list. A pick past either end gives the filler.
func gather[T any](list []T, width int, picks []int32, filler T) []T {
	gathered := make([]T, 0, width*len(picks))
	for _, pick := range picks {
		if at := width * int(pick); at >= 0 && at+width <= len(list) {
			gathered = append(gathered, list[at:at+width]...)
			continue
		}
		for range width {
			gathered = append(gathered, filler)
		}
	}
	return gathered
}
