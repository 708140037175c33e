package main

import (
	"bytes"
	"encoding/binary"
	"math"

	"github.com/mmcloughlin/avo/operand"
)

// Each of these types is one number for every block. The 32-bit ones take two
// vectors, in an order that only matters to pair and to words.
type (
	words  [1]*value // 16-bit integers; masks are 0 or −1
	ints   [2]*value // 32-bit integers
	floats [2]*value
	pairs  [2]*value // two words side by side, ready for dot
)

type lanes interface{ ~[1]*value | ~[2]*value }

func each[T lanes](make func(i int) *value) (result T) {
	for i := range len(result) {
		result[i] = make(i)
	}
	return result
}

func operation(opcode string, commutes bool, a, b *value) *value {
	return record(step{
		inputs: []*value{a, b}, output: new(value), readsMemory: true, commutes: commutes,
		emit: func(in []operand.Op, result operand.Op) { emit(opcode, in[1], in[0], result) },
	})
}

func ordered[T lanes](opcode string, a, b T) T {
	return each[T](func(i int) *value { return operation(opcode, false, a[i], b[i]) })
}

func commuting[T lanes](opcode string, a, b T) T {
	return each[T](func(i int) *value { return operation(opcode, true, a[i], b[i]) })
}

func unary[T lanes](opcode string, a T, immediate ...operand.Op) T {
	return each[T](func(i int) *value {
		return record(step{
			inputs: []*value{a[i]}, output: new(value),
			emit: func(in []operand.Op, result operand.Op) { emit(opcode, append(immediate, in[0], result)...) },
		})
	})
}

func comparison(opcode string, a, b words) words {
	return words{record(step{
		inputs: []*value{a[0], b[0]}, output: new(value), readsMemory: true,
		emit: func(in []operand.Op, result operand.Op) { out.compare(opcode, in[0], in[1], result) },
	})}
}

func repeating[T lanes](bits uint32) T {
	p := pattern(bytes.Repeat(binary.LittleEndian.AppendUint32(nil, bits), 4))
	return each[T](func(int) *value { return constant(p) })
}

func word(v int) words       { return repeating[words](uint32(uint16(v)) * 0x10001) }
func float(v float32) floats { return repeating[floats](math.Float32bits(v)) }

func (a words) add(b words) words { return commuting("VPADDW", a, b) }
func (a words) sub(b words) words { return ordered("VPSUBW", a, b) }
func (a words) mul(b words) words { return commuting("VPMULLW", a, b) }
func (a words) min(b words) words { return commuting("VPMINSW", a, b) }
func (a words) max(b words) words { return commuting("VPMAXSW", a, b) }
func (a words) and(b words) words { return commuting("VPAND", a, b) }
func (a words) or(b words) words  { return commuting("VPOR", a, b) }
func (a words) xor(b words) words { return commuting("VPXOR", a, b) }
func (a words) abs() words        { return unary("VPABSW", a) }

func (a words) clamp(low, high words) words { return a.max(low).min(high) }
func (a words) unless(mask words) words     { return ordered("VPANDN", mask, a) }
func (a words) greater(b words) words       { return comparison("VPCMPGTW", a, b) }
func (a words) equal(b words) words         { return comparison("VPCMPEQW", a, b) }
func (a words) left(bits int) words         { return unary("VPSLLW", a, operand.U8(bits)) }
func (a words) right(bits int) words        { return unary("VPSRAW", a, operand.U8(bits)) }

// scale is a·fraction/2¹⁵, rounded.
func (a words) scale(fraction words) words { return commuting("VPMULHRSW", a, fraction) }

// pick is a where the mask is set, and b elsewhere.
func (mask words) pick(a, b words) words { return a.xor(b).and(mask).xor(b) }

// These treat words as unsigned. The sum and difference stop at the ends of the range.
func (a words) addUnsigned(b words) words    { return commuting("VPADDUSW", a, b) }
func (a words) subUnsigned(b words) words    { return ordered("VPSUBUSW", a, b) }
func (a words) minUnsigned(b words) words    { return commuting("VPMINUW", a, b) }
func (a words) mulHigh(b words) words        { return commuting("VPMULHUW", a, b) }
func (a words) rightUnsigned(bits int) words { return unary("VPSRLW", a, operand.U8(bits)) }
func (a words) widenUnsigned() ints          { return ints(pair(a, word(0))) }

// divide is exact for the numbers under 2¹¹ and the divisors that we use.
func (a words) divide(by int) words { return a.mulHigh(word(1<<16/by + 1)) }

// lookUp replaces each byte by that entry of a table, or by 0 if its top bit is set.
func (a words) lookUp(table words) words { return ordered("VPSHUFB", table, a) }

func (a words) widen() ints   { return ints(pair(a, a)).right(16) }
func (a words) float() floats { return a.widen().float() }

func pair(a, b words) pairs {
	return pairs{operation("VPUNPCKLWD", false, a[0], b[0]), operation("VPUNPCKHWD", false, a[0], b[0])}
}

func (a pairs) dot(b pairs) ints { return ints(commuting("VPMADDWD", a, b)) }

func (a ints) add(b ints) ints     { return commuting("VPADDD", a, b) }
func (a ints) sub(b ints) ints     { return ordered("VPSUBD", a, b) }
func (a ints) mul(b ints) ints     { return commuting("VPMULLD", a, b) }
func (a ints) min(b ints) ints     { return commuting("VPMINSD", a, b) }
func (a ints) and(b ints) ints     { return commuting("VPAND", a, b) }
func (a ints) left(bits int) ints  { return unary("VPSLLD", a, operand.U8(bits)) }
func (a ints) right(bits int) ints { return unary("VPSRAD", a, operand.U8(bits)) }
func (a ints) float() floats       { return floats(unary("VCVTDQ2PS", a)) }

// words saturates, and so keeps the sign.
func (a ints) words() words         { return words{operation("VPACKSSDW", false, a[0], a[1])} }
func (a ints) greater(b ints) words { return b.sub(a).words().right(15) }

func (a floats) add(b floats) floats { return commuting("VADDPS", a, b) }
func (a floats) mul(b floats) floats { return commuting("VMULPS", a, b) }
func (a floats) div(b floats) floats { return ordered("VDIVPS", a, b) }
func (a floats) max(b floats) floats { return commuting("VMAXPS", a, b) }
func (a floats) sqrt() floats        { return unary("VSQRTPS", a) }
func (a floats) abs() floats         { return commuting("VPAND", a, repeating[floats](math.MaxInt32)) }
func (a floats) round() words        { return ints(unary("VCVTPS2DQ", a)).words() }

// ifGreater is yes where a > b, and no elsewhere. a and b are not negative, so
// their bits are in the same order as they are.
func (a floats) ifGreater(b floats) func(yes, no floats) floats {
	mask := floats(ints(b).sub(ints(a)).right(31))
	return func(yes, no floats) floats {
		return commuting("VPXOR", commuting("VPAND", commuting("VPXOR", yes, no), mask), no)
	}
}

// fold combines a list as a tree, which keeps the chain of waits short.
func fold[T any](list []T, combine func(a, b T) T) T {
	if len(list) == 1 {
		return list[0]
	}
	return combine(fold(list[:len(list)/2], combine), fold(list[len(list)/2:], combine))
}

// total is a running sum, minimum or the like, whose zero value is empty.
type total[T comparable] struct{ value T }

func (t *total[T]) join(v T, combine func(a, b T) T) {
	var empty T
	if t.value != empty {
		v = combine(t.value, v)
	}
	t.value = v
}
