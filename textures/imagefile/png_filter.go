package imagefile

import "encoding/binary"

//go:generate go run ./internal/generate -pkg imagefile -out png_paeth_amd64.s -stubs png_paeth_amd64.go

// PNG's row filters. Each stores a byte's difference from a guess made from its neighbours.
const (
	filterSub = iota + 1
	filterUp
	filterAverage
	filterPaeth
)

// Eight bytes are worked on at once, with their top bits handled apart so that no carry crosses.
const topBits = 0x8080808080808080

func addBytes(a, b uint64) uint64      { return (a&^topBits + b&^topBits) ^ (a^b)&topBits }
func subtractBytes(a, b uint64) uint64 { return (a | topBits - b&^topBits) ^ ^(a^b)&topBits }
func averageBytes(a, b uint64) uint64  { return a&b + (a^b)>>1&^topBits }

func load(p []byte) uint64 { return binary.LittleEndian.Uint64(p) }

// A working row has this many bytes to spare at its end, so that any texel can be loaded and stored as a word.
const spare = 8

// unfilter restores size bytes of a row whose texels are step bytes apart. A
// word stored for one texel spills nonsense onto the next, which then replaces it.
func unfilter(filter byte, dst, src, above []byte, size, step int) {
	var left uint64
	switch filter {
	case filterSub:
		for i := 0; i < size; i += step {
			left = addBytes(load(src[i:]), left)
			binary.LittleEndian.PutUint64(dst[i:], left)
		}
	case filterUp:
		for i := 0; i < size; i += 8 {
			binary.LittleEndian.PutUint64(dst[i:], addBytes(load(src[i:]), load(above[i:])))
		}
	case filterAverage:
		for i := 0; i < size; i += step {
			left = addBytes(load(src[i:]), averageBytes(left, load(above[i:])))
			binary.LittleEndian.PutUint64(dst[i:], left)
		}
	case filterPaeth:
		unfilterPaeth(dst[:size+spare], src[:size+spare], above[:size+spare], size, step)
	default:
		copy(dst, src[:size])
	}
}

// plainUnfilterPaeth is the definition of unfilterPaeth, which is assembly where we have it.
func plainUnfilterPaeth(dst, src, above []byte, size, step int) {
	for i := range step {
		dst[i] = src[i] + above[i]
	}
	for i := step; i < size; i++ {
		dst[i] = src[i] + byte(paeth(int(dst[i-step]), int(above[i]), int(above[i-step])))
	}
}

// paeth picks the neighbour nearest to left + up − corner. That is the lower
// or higher of left and up unless the corner lies in the middle third between
// them, a form that needs no branches.
func paeth(left, up, corner int) int {
	low := min(left, up)
	high := max(left, up)
	threshold := 3*corner - left - up
	guess := corner
	if high <= threshold {
		guess = low
	}
	if threshold <= low {
		guess = high
	}
	return guess
}

// filterRow writes row into dst under the filter that suits it, which it returns.
// Both rows start with step zero bytes and, like dst, are working rows.
// Paeth is left out: it saves little, and is by far the slowest to write and read.
func filterRow(dst, row, above []byte, step int) byte {
	filter := cheapestFilter(row, above, step)
	size := len(row) - step - spare
	for i := 0; i < size; i += 8 {
		guess := predict(filter, load(row[i:]), load(above[i+step:]))
		binary.LittleEndian.PutUint64(dst[i:], subtractBytes(load(row[i+step:]), guess))
	}
	return filter
}

func predict(filter byte, left, up uint64) uint64 {
	switch filter {
	case filterSub:
		return left
	case filterUp:
		return up
	}
	return averageBytes(left, up)
}

// cheapestFilter compares the size of the differences on a sample of the row.
func cheapestFilter(row, above []byte, step int) byte {
	const stride = 37 // a prime, so that it visits every component
	distance := func(a, b byte) int { return max(int(int8(a-b)), -int(int8(a-b))) }
	var sub, up, average int
	for i := step; i < len(row)-spare; i += stride {
		sub += distance(row[i], row[i-step])
		up += distance(row[i], above[i])
		average += distance(row[i], byte((int(row[i-step])+int(above[i]))/2))
	}
	switch min(sub, up, average) {
	case up:
		return filterUp
	case sub:
		return filterSub
	}
	return filterAverage
}
