// Package meshopt decodes the buffer views of glTF's EXT_meshopt_compression and
// KHR_meshopt_compression, as appendices A and B of the latter specify them.
package meshopt

import (
	"errors"
	"fmt"
)

// Stream describes compressed data, in the extension's own terms.
type Stream struct {
	Count  int    `json:"count"`
	Stride int    `json:"byteStride"`
	Mode   string `json:"mode"`
	Filter string `json:"filter"`
}

var errDamaged = errors.New("its meshopt data is damaged")

// mostExpansion is above the best that any mode can do, which is a block of 256 elements that do not change.
const mostExpansion = 1100

// Decode returns Count elements of Stride bytes each.
func (s Stream) Decode(data []byte) ([]byte, error) {
	if s.Stride < 1 || s.Stride > 256 || s.Count < 0 || s.Count > mostExpansion*len(data)/s.Stride {
		return nil, errDamaged
	}
	out := make([]byte, s.Count*s.Stride)
	isIndex := s.Stride == 2 || s.Stride == 4
	var sound bool
	switch s.Mode {
	case "ATTRIBUTES":
		sound = s.Stride%4 == 0 && decodeAttributes(out, s.Stride, data)
	case "TRIANGLES":
		sound = isIndex && s.Count%3 == 0 && decodeTriangles(out, s.Stride, data)
	case "INDICES":
		sound = isIndex && decodeIndices(out, s.Stride, data)
	default:
		return nil, fmt.Errorf("its meshopt mode %q is one that Patina does not read", s.Mode)
	}
	if !sound {
		return nil, errDamaged
	}
	return out, unfilter(out, s.Stride, s.Filter)
}

// input gives zeros once it has run out.
type input struct {
	rest  []byte
	short bool
}

func (in *input) take(size int) []byte {
	if size > len(in.rest) {
		in.short = true
		return make([]byte, size)
	}
	taken := in.rest[:size]
	in.rest = in.rest[size:]
	return taken
}

func (in *input) byte() byte { return in.take(1)[0] }

// varint reads an unsigned LEB128 number of up to five bytes.
func (in *input) varint() (v uint32) {
	for shift := 0; shift < 35; shift += 7 {
		b := in.byte()
		v |= uint32(b&0x7f) << shift
		if b < 0x80 {
			break
		}
	}
	return v
}

func (in *input) usedExactly() bool { return !in.short && len(in.rest) == 0 }

func unzigzag[T uint8 | uint16 | uint32](v T) T { return v>>1 ^ -(v & 1) }
