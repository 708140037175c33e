package record

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"reflect"

	"github.com/klauspost/compress/zlib"
)

// Autodesk's reader wants a file's ID, date and stamp to agree, by a rule that is
// not public. These three do. They are the ones that Blender's exporter uses.
const (
	knownID    = "\x28\xb3\x2a\xeb\xb6\x24\xcc\xc2\xbf\xc8\xb0\x2a\xa9\x2b\xfc\xf1"
	knownDate  = "1970-01-01 10:00:00:000"
	knownStamp = "\xfa\xbc\xab\x09\xd0\xc8\xd4\x66\xb1\x76\xfb\x83\x1c\xf7\x26\x7e"
	endMagic   = "\xf8\x5a\x8c\x6a\xde\xf5\xd9\x7e\xec\xe9\x0c\xe3\x75\x8f\x29\x0b"
)

// leastDeflated is the size in bytes from which an array is worth compressing.
const leastDeflated = 128

// NewFile starts a binary FBX 7.4, which every engine reads.
func NewFile(creator string) *File {
	f := &File{Version: 7400, stamp: []byte(knownStamp)}
	date := New("CreationTimeStamp").With(
		New("Version", 1000), New("Year", 1970), New("Month", 1), New("Day", 1),
		New("Hour", 10), New("Minute", 0), New("Second", 0), New("Millisecond", 0),
	)
	f.With(
		New("FBXHeaderExtension").With(
			New("FBXHeaderVersion", 1003), New("FBXVersion", f.Version), New("EncryptionType", 0), date, New("Creator", creator),
		),
		New("FileId", []byte(knownID)),
		New("CreationTime", knownDate),
		New("Creator", creator),
	)
	return f
}

func (f *File) appendBinary(out []byte) []byte {
	order := f.encoding.order()
	out = append(out, magic...)
	out = append(out, byte(f.encoding))
	out = order.AppendUint32(out, uint32(f.Version))
	out = f.appendBinaryChildren(out, &f.Root)

	out = append(out, f.stamp...)
	out = append(out, make([]byte, 16-len(out)%16)...)
	out = append(out, make([]byte, 4)...)
	out = order.AppendUint32(out, uint32(f.Version))
	out = append(out, make([]byte, 120)...)
	return append(out, endMagic...)
}

func (f *File) appendBinaryChildren(out []byte, parent *Record) []byte {
	size := f.offsetSize()
	for _, r := range parent.Children {
		start := len(out)
		out = append(out, make([]byte, 3*size)...)
		out = append(out, byte(len(r.Name)))
		out = append(out, r.Name...)
		valuesAt := len(out)
		out = append(out, r.spelling...)
		count := r.count
		for value := range f.freshValues(r) {
			out = f.appendBinaryValue(out, value)
			count++
		}
		f.putOffset(out[start+size:], count)
		f.putOffset(out[start+2*size:], len(out)-valuesAt)
		if r.block {
			out = f.appendBinaryChildren(out, r)
		}
		f.putOffset(out[start:], len(out))
	}
	return append(out, make([]byte, 3*size+1)...)
}

func (f *File) putOffset(at []byte, offset int) {
	if f.offsetSize() == 8 {
		f.encoding.order().PutUint64(at, uint64(offset))
	} else {
		f.encoding.order().PutUint32(at, uint32(offset))
	}
}

func (f *File) appendBinaryValue(out []byte, value any) []byte {
	switch v := value.(type) {
	case bool:
		return f.appendFixed(append(out, 'C'), v)
	case int:
		return f.appendFixed(append(out, 'I'), int32(v))
	case int32:
		return f.appendFixed(append(out, 'I'), v)
	case int64:
		return f.appendFixed(append(out, 'L'), v)
	case float32:
		return f.appendFixed(append(out, 'F'), v)
	case float64:
		return f.appendFixed(append(out, 'D'), v)
	case string:
		return f.appendSized(append(out, 'S'), []byte(v))
	case ObjectName:
		return f.appendBinaryValue(out, v.Name+nameThenClass+v.Class)
	case []byte:
		return f.appendSized(append(out, 'R'), v)
	case []bool:
		return f.appendArray(append(out, 'b'), v)
	case []int32:
		return f.appendArray(append(out, 'i'), v)
	case []int64:
		return f.appendArray(append(out, 'l'), v)
	case []float32:
		return f.appendArray(append(out, 'f'), v)
	case []float64:
		return f.appendArray(append(out, 'd'), v)
	case Value:
		if v.kind == 'S' || v.kind == 'R' {
			return f.appendSized(append(out, v.kind), v.data)
		}
		return append(append(out, v.kind), v.data...)
	}
	panic(fmt.Sprintf("FBX has no value of type %T", value))
}

func (f *File) appendFixed(out []byte, value any) []byte {
	out, _ = binary.Append(out, f.encoding.order(), value) // it fails only for other types
	return out
}

func (f *File) appendSized(out, data []byte) []byte {
	return append(f.encoding.order().AppendUint32(out, uint32(len(data))), data...)
}

func (f *File) appendArray(out []byte, array any) []byte {
	order := f.encoding.order()
	out = order.AppendUint32(out, uint32(reflect.ValueOf(array).Len()))
	data := f.appendFixed(nil, array)
	if len(data) < leastDeflated {
		return f.appendSized(order.AppendUint32(out, 0), data)
	}
	// Writing to memory cannot fail.
	var deflated bytes.Buffer
	if f.deflater == nil {
		f.deflater, _ = zlib.NewWriterLevel(nil, zlib.BestSpeed)
	}
	f.deflater.Reset(&deflated)
	_, _ = f.deflater.Write(data)
	_ = f.deflater.Close()
	return f.appendSized(order.AppendUint32(out, 1), deflated.Bytes())
}
