package assimp

import (
	"bytes"
	"encoding/binary"
	"iter"
	"math"
)

// record is a node of a binary FBX. Reading one skips its children, so geometry
// costs nothing. assimp has judged the file, so a damaged record just ends its list.
type record struct {
	name string
	// values holds an int64, a float64 or a []byte for each, up to the first array.
	values []any
	// file ends where the children do. They start at childrenAt.
	file       []byte
	childrenAt uint64
}

const binaryMagic, versionAt, recordsAt = "Kaydara FBX Binary", 23, 27

// rootRecord is empty for a text FBX.
func rootRecord(file []byte) record {
	if !bytes.HasPrefix(file, []byte(binaryMagic)) {
		return record{}
	}
	return record{file: file, childrenAt: recordsAt}
}

func (r record) children() iter.Seq[record] {
	return func(yield func(record) bool) {
		for at := r.childrenAt; at < uint64(len(r.file)); {
			child, ok := recordAt(r.file, at)
			if !ok || !yield(child) {
				return
			}
			at = uint64(len(child.file))
		}
	}
}

// recordAt reads the record's end, the count and size of its values, and its name.
func recordAt(file []byte, at uint64) (r record, ok bool) {
	width := uint64(4)
	if binary.LittleEndian.Uint32(file[versionAt:]) >= 7500 {
		width = 8
	}
	nameAt := at + 3*width + 1
	if nameAt > uint64(len(file)) {
		return r, false
	}
	// No file is past 4 GB, so the low half of a wide number is all of it.
	end, size := uint64(binary.LittleEndian.Uint32(file[at:])), uint64(binary.LittleEndian.Uint32(file[at+2*width:]))
	valuesAt := nameAt + uint64(file[nameAt-1])
	if valuesAt+size > end || end > uint64(len(file)) {
		return r, false
	}
	return record{string(file[nameAt:valuesAt]), readValues(file[valuesAt : valuesAt+size]), file[:end], valuesAt + size}, true
}

func readValues(data []byte) (values []any) {
	for len(data) >= 5 {
		kind, word, rest := data[0], binary.LittleEndian.Uint32(data[1:]), data[5:]
		switch {
		case kind == 'I':
			values, data = append(values, int64(int32(word))), rest
		case kind == 'L' && len(rest) >= 4:
			values, data = append(values, int64(binary.LittleEndian.Uint64(data[1:]))), rest[4:]
		case kind == 'D' && len(rest) >= 4:
			values, data = append(values, math.Float64frombits(binary.LittleEndian.Uint64(data[1:]))), rest[4:]
		case (kind == 'S' || kind == 'R') && int(word) <= len(rest):
			values, data = append(values, rest[:word]), rest[word:]
		default:
			return values
		}
	}
	return values
}

// value is zero where a record has none of that type.
func value[T int64 | float64 | []byte](r record, i int) (v T) {
	if i < len(r.values) {
		v, _ = r.values[i].(T)
	}
	return v
}

// text leaves out the class that follows an object's name.
func (r record) text(i int) string {
	text, _, _ := bytes.Cut(value[[]byte](r, i), []byte{0, 1})
	return string(text)
}

func (r record) child(name string) record {
	for child := range r.children() {
		if child.name == name {
			return child
		}
	}
	return record{}
}

// numbers returns an object's property, or some defaults in its place.
func (r record) numbers(name string, numbers ...float32) []float32 {
	const first = 4 // after the name, two types and the flags
	for property := range r.child("Properties70").children() {
		if property.text(0) == name && len(property.values) >= first+len(numbers) {
			for i := range numbers {
				numbers[i] = float32(value[float64](property, first+i))
			}
		}
	}
	return numbers
}
