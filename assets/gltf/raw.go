package gltf

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"math"
	"slices"
	"strings"
)

// object is JSON that is held with no schema, so that what Patina does not know survives.
type object = map[string]any

func decodeObject(text []byte) (o object, err error) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	err = decoder.Decode(&o)
	return o, err
}

// objectOf converts one of the schema's types.
func objectOf(value any) (object, error) {
	text, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	return decodeObject(text)
}

// reinterpret reads untyped JSON into one of the schema's types.
func reinterpret(value, into any) error {
	text, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return json.Unmarshal(text, into)
}

// child follows keys down. It returns nil where there is nothing.
func child(o object, keys ...string) object {
	for _, key := range keys {
		o, _ = o[key].(object)
	}
	return o
}

// children returns a list of objects. Any other entry becomes an empty one, so that indices hold.
func children(o object, key string) []object {
	if list, ok := o[key].([]object); ok {
		return list
	}
	entries, _ := o[key].([]any)
	list := make([]object, len(entries))
	for i, entry := range entries {
		list[i], _ = entry.(object)
		if list[i] == nil {
			list[i] = object{}
		}
	}
	return list
}

// setList leaves out an empty list, as glTF demands.
func setList[T any](o object, key string, list []T) {
	o[key] = list
	if len(list) == 0 {
		delete(o, key)
	}
}

// setExtension adds an extension's data to an object, or with nil removes it.
func setExtension(o object, name string, data object) {
	extensions := object{}
	maps.Copy(extensions, child(o, "extensions"))
	extensions[name] = data
	if data == nil {
		delete(extensions, name)
	}
	o["extensions"] = extensions
	if len(extensions) == 0 {
		delete(o, "extensions")
	}
}

// indexAt reads an index. It is −1 if there is none.
func indexAt(o object, key string) int {
	switch v := o[key].(type) {
	case int:
		return v
	case json.Number:
		if n, err := v.Int64(); err == nil {
			return int(n)
		}
	}
	return -1
}

func stringsAt(o object, key string) (list []string) {
	entries, _ := o[key].([]any)
	for _, entry := range entries {
		if text, ok := entry.(string); ok {
			list = append(list, text)
		}
	}
	return list
}

// rawFile is a whole glTF file in memory.
type rawFile struct {
	root      object
	accessors []object
	views     []rawView
}

type rawView struct {
	data           []byte
	stride, target int
}

func (f *rawFile) addView(view rawView) int {
	f.views = append(f.views, view)
	return len(f.views) - 1
}

// addAccessor stores an array in a view of its own.
func (f *rawFile) addAccessor(accessor object, view rawView) int {
	accessor["bufferView"] = f.addView(view)
	f.accessors = append(f.accessors, accessor)
	return len(f.accessors) - 1
}

// eachAccessorKey visits the keys that name accessors.
func (f *rawFile) eachAccessorKey(visit func(o object, key string)) {
	everyKey := func(o object) {
		for _, key := range slices.Sorted(maps.Keys(o)) {
			visit(o, key)
		}
	}
	for _, mesh := range children(f.root, "meshes") {
		for _, primitive := range children(mesh, "primitives") {
			everyKey(child(primitive, "attributes"))
			visit(primitive, "indices")
			for _, target := range children(primitive, "targets") {
				everyKey(target)
			}
		}
	}
	for _, skin := range children(f.root, "skins") {
		visit(skin, "inverseBindMatrices")
	}
	for _, node := range children(f.root, "nodes") {
		everyKey(child(node, "extensions", instancingExtension, "attributes"))
	}
	for _, animation := range children(f.root, "animations") {
		for _, sampler := range children(animation, "samplers") {
			visit(sampler, "input")
			visit(sampler, "output")
		}
	}
}

// eachViewKey visits the keys that name buffer views.
func (f *rawFile) eachViewKey(visit func(o object, key string)) {
	for _, accessor := range f.accessors {
		visit(accessor, "bufferView")
		visit(child(accessor, "sparse", "indices"), "bufferView")
		visit(child(accessor, "sparse", "values"), "bufferView")
	}
	for _, image := range children(f.root, "images") {
		visit(image, "bufferView")
	}
}

// keepNamed returns the entries of a list that some key names, and renumbers those keys.
func keepNamed[T any](list []T, kind string, eachKey func(visit func(object, string))) (kept []T, err error) {
	numbers := map[int]int{}
	eachKey(func(o object, key string) {
		if o[key] == nil || err != nil {
			return
		}
		old := indexAt(o, key)
		if _, seen := numbers[old]; !seen {
			var entry *T
			if entry, err = item(list, old, kind); err != nil {
				return
			}
			numbers[old] = len(kept)
			kept = append(kept, *entry)
		}
		o[key] = numbers[old]
	})
	return kept, err
}

// encode writes a GLB of the accessors and views that are in use.
func (f *rawFile) encode(to io.Writer) (err error) {
	if f.accessors, err = keepNamed(f.accessors, "accessor", f.eachAccessorKey); err != nil {
		return err
	}
	if f.views, err = keepNamed(f.views, "buffer view", f.eachViewKey); err != nil {
		return err
	}
	var views []BufferView
	size := 0
	for _, v := range f.views {
		views = append(views, BufferView{
			ByteOffset: uint32(size), ByteLength: uint32(len(v.data)), ByteStride: uint16(v.stride), Target: v.target,
		})
		size += len(v.data) + padding(len(v.data))
	}
	setList(f.root, "accessors", f.accessors)
	setList(f.root, "bufferViews", views)
	f.root["buffers"] = []Buffer{{ByteLength: size}}
	text, err := f.text()
	if err != nil {
		return err
	}
	return writeGLB(to, text, f.views, size)
}

// text puts the asset first, where a glance at the file tells what wrote it.
func (f *rawFile) text() ([]byte, error) {
	rest := maps.Clone(f.root)
	delete(rest, "asset")
	head, err := json.Marshal(object{"asset": f.root["asset"]})
	if err != nil {
		return nil, err
	}
	body, err := json.Marshal(rest)
	if err != nil {
		return nil, err
	}
	return slices.Concat(head[:len(head)-1], []byte(","), body[1:]), nil
}

func writeGLB(to io.Writer, text []byte, views []rawView, size int) error {
	text = append(text, strings.Repeat(" ", padding(len(text)))...)
	total := glbHeader + 2*chunkHeader + len(text) + size
	if total > math.MaxUint32 {
		return errors.New("it would pass the 4 GB that a GLB can hold")
	}
	if buffer, ok := to.(*bytes.Buffer); ok {
		buffer.Grow(total)
	}
	head := []byte(glbMagic)
	head = binary.LittleEndian.AppendUint32(head, 2) // the version
	head = binary.LittleEndian.AppendUint32(head, uint32(total))
	pieces := [][]byte{appendChunkHeader(head, chunkJSON, len(text)), text, appendChunkHeader(nil, chunkBinary, size)}
	for _, view := range views {
		pieces = append(pieces, view.data, make([]byte, padding(len(view.data))))
	}
	for _, piece := range pieces {
		if _, err := to.Write(piece); err != nil {
			return err
		}
	}
	return nil
}

func appendChunkHeader(data []byte, kind string, size int) []byte {
	data = binary.LittleEndian.AppendUint32(data, uint32(size))
	return append(data, kind...)
}

// padding is how many bytes bring a size to a multiple of four.
func padding(size int) int { return (4 - size%4) % 4 }
