//go:build amd64

package dxt

import (
	"encoding/binary"
	"math"
	"strings"
)

// lanewise is an operation on lanes of some bytes, sign-extended. The operands
// are in Intel's order, which is the reverse of the assembly's.
type lanewise struct {
	size int
	op   func(a, b int64) int64
}

func unsigned(v int64) int64 { return v & 0xffff }

func allOnesIf(holds bool) int64 {
	if holds {
		return -1
	}
	return 0
}

func onFloats(op func(a, b float32) float32) lanewise {
	return lanewise{4, func(a, b int64) int64 {
		return int64(math.Float32bits(op(math.Float32frombits(uint32(a)), math.Float32frombits(uint32(b)))))
	}}
}

var lanewiseOps = map[string]lanewise{
	"VPAND":     {4, func(a, b int64) int64 { return a & b }},
	"VPANDN":    {4, func(a, b int64) int64 { return ^a & b }},
	"VPOR":      {4, func(a, b int64) int64 { return a | b }},
	"VPXOR":     {4, func(a, b int64) int64 { return a ^ b }},
	"VPADDW":    {2, func(a, b int64) int64 { return a + b }},
	"VPADDD":    {4, func(a, b int64) int64 { return a + b }},
	"VPSUBW":    {2, func(a, b int64) int64 { return a - b }},
	"VPSUBD":    {4, func(a, b int64) int64 { return a - b }},
	"VPMULLW":   {2, func(a, b int64) int64 { return a * b }},
	"VPMULLD":   {4, func(a, b int64) int64 { return a * b }},
	"VPMINSW":   {2, func(a, b int64) int64 { return min(a, b) }},
	"VPMINSD":   {4, func(a, b int64) int64 { return min(a, b) }},
	"VPMAXSW":   {2, func(a, b int64) int64 { return max(a, b) }},
	"VPSLLW":    {2, func(a, b int64) int64 { return a << b }},
	"VPSLLD":    {4, func(a, b int64) int64 { return a << b }},
	"VPSRAW":    {2, func(a, b int64) int64 { return a >> b }},
	"VPSRAD":    {4, func(a, b int64) int64 { return a >> b }},
	"VPSRLW":    {2, func(a, b int64) int64 { return unsigned(a) >> b }},
	"VPABSW":    {2, func(a, _ int64) int64 { return max(a, -a) }},
	"VPCMPGTW":  {2, func(a, b int64) int64 { return allOnesIf(a > b) }},
	"VPCMPEQW":  {2, func(a, b int64) int64 { return allOnesIf(a == b) }},
	"VPMINUW":   {2, func(a, b int64) int64 { return min(unsigned(a), unsigned(b)) }},
	"VPADDUSW":  {2, func(a, b int64) int64 { return min(unsigned(a)+unsigned(b), 0xffff) }},
	"VPSUBUSW":  {2, func(a, b int64) int64 { return max(unsigned(a)-unsigned(b), 0) }},
	"VPMULHUW":  {2, func(a, b int64) int64 { return unsigned(a) * unsigned(b) >> 16 }},
	"VPMULHRSW": {2, func(a, b int64) int64 { return (a*b>>14 + 1) >> 1 }},
	"VPMADDWD":  {4, func(a, b int64) int64 { return int64(int16(a))*int64(int16(b)) + (a>>16)*(b>>16) }},
	"VCVTDQ2PS": {4, func(a, _ int64) int64 { return int64(math.Float32bits(float32(a))) }},
	"VCVTPS2DQ": {4, func(a, _ int64) int64 { return int64(round(math.Float32frombits(uint32(a)))) }},
	"VADDPS":    onFloats(func(a, b float32) float32 { return a + b }),
	"VMULPS":    onFloats(func(a, b float32) float32 { return a * b }),
	"VDIVPS":    onFloats(func(a, b float32) float32 { return a / b }),
	"VSQRTPS":   onFloats(func(a, _ float32) float32 { return float32(math.Sqrt(float64(a))) }),
	"VMAXPS":    onFloats(func(a, b float32) float32 { return max(a, b) }),
}

var registerBytes = map[byte]int{'X': 16, 'Y': 32, 'Z': 64}

func (m *machine) vector(in instruction) {
	o, size := in.operands, 0
	for _, register := range o {
		size = max(size, registerBytes[register.kind])
	}
	if size == 0 { // VZEROUPPER
		return
	}
	var result [64]byte // writing a register clears the rest of it
	m.compute(result[:size], in)
	switch to := o[len(o)-1]; to.kind {
	case 'M':
		copy(m.bytes(to, size), result[:])
	case 'K':
		m.mask = 0
		for i := range size / 2 {
			m.mask |= uint64(result[2*i]&1) << i
		}
	default:
		m.vectors[to.number] = result
	}
}

func (m *machine) compute(result []byte, in instruction) {
	o := in.operands
	size := len(result)
	switch in.opcode {
	case "VMOVDQU", "VMOVDQU64", "VMOVUPS":
		copy(result, m.bytes(o[0], size))
	case "VINSERTI128", "VINSERTI32X4":
		copy(result, m.bytes(o[2], size))
		copy(result[16*o[0].number:], m.bytes(o[1], 16))
	case "VPBROADCASTW":
		for i := 0; i < size; i += 2 {
			copy(result[i:], m.bytes(o[0], 2))
		}
	case "VPMOVM2W":
		for i := range result {
			result[i] = byte(allOnesIf(m.mask>>(i/2)&1 == 1))
		}
	case "VPSHUFB", "VPUNPCKLWD", "VPUNPCKHWD", "VPACKSSDW":
		a, b := m.bytes(o[1], size), m.bytes(o[0], size)
		for part := 0; part < size; part += 16 {
			rearrange(in.opcode, result[part:part+16], a[part:], b[part:])
		}
	default:
		m.eachLane(result, in)
	}
}

func (m *machine) eachLane(result []byte, in instruction) {
	op, known := lanewiseOps[in.opcode]
	if !known {
		op = lanewiseOps[strings.TrimSuffix(in.opcode, "Q")]
	}
	first := m.bytes(in.operands[len(in.operands)-2], len(result))
	second := []byte(nil)
	if in.operands[0].kind != '$' {
		second = m.bytes(in.operands[0], len(result))
	}
	for i := 0; i < len(result); i += op.size {
		b := int64(in.operands[0].number)
		if second != nil {
			b = signedLane(second[i:], op.size)
		}
		var lane [8]byte
		binary.LittleEndian.PutUint64(lane[:], uint64(op.op(signedLane(first[i:], op.size), b)))
		copy(result[i:i+op.size], lane[:])
	}
}

func signedLane(b []byte, size int) int64 {
	if size == 2 {
		return int64(int16(binary.LittleEndian.Uint16(b)))
	}
	return int64(int32(binary.LittleEndian.Uint32(b)))
}

// rearrange does one 16-byte part of an operation that moves lanes.
func rearrange(opcode string, result, a, b []byte) {
	both := [2][]byte{a, b}
	for i := range result {
		word := i / 2
		switch opcode {
		case "VPSHUFB":
			result[i] = a[b[i]&15] &^ byte(allOnesIf(b[i] >= 128))
		case "VPUNPCKLWD":
			result[i] = both[word%2][word/2*2+i%2]
		case "VPUNPCKHWD":
			result[i] = both[word%2][8+word/2*2+i%2]
		case "VPACKSSDW":
			result[i] = byte(min(max(signedLane(both[word/4][word%4*4:], 4), math.MinInt16), math.MaxInt16) >> (i % 2 * 8))
		}
	}
}
