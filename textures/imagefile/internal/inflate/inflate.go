// Package inflate expands a DEFLATE stream (RFC 1951) that is wholly in memory.
// That lets it take eight bytes at a time where the general libraries take one,
// and inflating is most of the time that a texture takes to open.
package inflate

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"slices"
)

const (
	window       = 1 << 15
	longestMatch = 258
	// One step may run past outputEnd by a match or a run of literals.
	bufferSize = 1 << 17
	outputEnd  = bufferSize - longestMatch - 64
)

var errCorrupt = errors.New("its compressed data makes no sense")

// Reader is an io.Reader of the expanded bytes.
type Reader struct {
	bitReader
	// out[read:written] is yet to be read, and what precedes it is there for matches.
	out           [bufferSize + 8]byte
	read, written int

	lengths, distances table
	inCodes, lastBlock bool
	// stored is how much of an uncompressed block is left.
	stored int
	err    error
}

// NewReader reads from stream, which must not change meanwhile.
func NewReader(stream []byte) *Reader { return &Reader{bitReader: bitReader{in: stream}} }

func (r *Reader) Read(p []byte) (int, error) {
	for r.read == r.written {
		if r.err != nil {
			return 0, r.err
		}
		if r.written >= outputEnd {
			r.written = copy(r.out[:], r.out[r.written-window:r.written])
			r.read = r.written
		}
		if r.err = r.advance(); r.overrun() {
			r.written, r.err = r.read, io.ErrUnexpectedEOF
		}
	}
	n := copy(p, r.out[r.read:r.written])
	r.read += n
	return n, nil
}

func (r *Reader) advance() error {
	switch {
	case r.inCodes:
		return r.expand()
	case r.stored > 0:
		n := copy(r.out[r.written:min(r.written+r.stored, outputEnd)], r.in[r.next:])
		if n == 0 {
			return io.ErrUnexpectedEOF
		}
		r.written, r.next, r.stored = r.written+n, r.next+n, r.stored-n
		return nil
	case r.lastBlock:
		return io.EOF
	}
	r.lastBlock = r.take(1) == 1
	switch r.take(2) {
	case 0:
		return r.startStored()
	case 1:
		repeat := func(length uint8, count int) []uint8 { return bytes.Repeat([]uint8{length}, count) }
		return r.startCodes(slices.Concat(repeat(8, 144), repeat(9, 112), repeat(7, 24), repeat(8, 8)), repeat(5, 32))
	case 2:
		return r.readCodes()
	}
	return errCorrupt
}

func (r *Reader) startStored() error {
	r.take(r.count % 8)
	if r.stored = r.take(16); r.stored^r.take(16) != 0xffff {
		return errCorrupt
	}
	r.next, r.pending, r.count = r.next-int(r.count/8), 0, 0
	return nil
}

func (r *Reader) startCodes(lengths, distances []uint8) error {
	if r.inCodes = r.lengths.build(lengths, literalOrLength) && r.distances.build(distances, distance); !r.inCodes {
		return errCorrupt
	}
	return nil
}

// readCodes reads a block's code lengths, which are themselves run-length and Huffman coded.
func (r *Reader) readCodes() error {
	literals, distances, headers := r.take(5)+257, r.take(5)+1, r.take(4)+4
	var header [19]uint8
	for _, symbol := range []int{16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15}[:headers] {
		header[symbol] = uint8(r.take(3))
	}
	if !r.lengths.build(header[:], plainSymbol) {
		return errCorrupt
	}
	lengths := make([]uint8, 0, 512)
	for len(lengths) < literals+distances {
		r.bitReader = r.refilled()
		e := r.lengths.root(r.pending)
		r.take(e.consumes())
		length, count := uint8(e>>16), 1
		switch {
		case e&literal == 0, length == 16 && len(lengths) == 0:
			return errCorrupt
		case length == 16:
			length, count = lengths[len(lengths)-1], 3+r.take(2)
		case length == 17:
			length, count = 0, 3+r.take(3)
		case length == 18:
			length, count = 0, 11+r.take(7)
		}
		for range count {
			lengths = append(lengths, length)
		}
	}
	if len(lengths) > literals+distances {
		return errCorrupt
	}
	return r.startCodes(lengths[:literals], lengths[literals:])
}

// bitReader reads zeros past the end of its input, so the check for that can wait.
type bitReader struct {
	in      []byte
	next    int
	pending uint64
	count   uint
}

// word returns the eight bytes from next on.
func word(in []byte, next int) uint64 {
	if next+8 <= len(in) {
		return binary.LittleEndian.Uint64(in[next:])
	}
	var tail [8]byte
	copy(tail[:], in[min(next, len(in)):])
	return binary.LittleEndian.Uint64(tail[:])
}

// refilled has at least 56 bits pending, which is enough for any match.
func (b bitReader) refilled() bitReader {
	return bitReader{b.in, b.next + int(63-b.count)>>3, b.pending | word(b.in, b.next)<<b.count, b.count | 56}
}

func (b *bitReader) take(count uint) int {
	*b = b.refilled()
	v := b.pending & (1<<count - 1)
	b.pending, b.count = b.pending>>count, b.count-count
	return int(v)
}

func (b *bitReader) overrun() bool { return b.next-int(b.count/8) > len(b.in) }
