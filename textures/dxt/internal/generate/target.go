package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// target is an instruction set. Nothing else in the generator knows the width,
// because no operation moves data between a vector's 16-byte parts.
type target struct {
	name      string
	size      reg.Spec
	registers int
	spellings map[string]string // of AVX2 instructions that have another name here
	// compare leaves a lane all ones where its test holds, and zero elsewhere.
	compare func(opcode string, a, b, result operand.Op)
}

var (
	avx2 = target{
		name: "AVX2", size: reg.S256, registers: 16,
		compare: func(opcode string, a, b, result operand.Op) { emit(opcode, b, a, result) },
	}
	avx512 = target{
		name: "AVX512", size: reg.S512, registers: 32,
		spellings: map[string]string{
			"VMOVDQU": "VMOVDQU64", "VINSERTI128": "VINSERTI32X4",
			"VPAND": "VPANDQ", "VPANDN": "VPANDNQ", "VPOR": "VPORQ", "VPXOR": "VPXORQ",
		},
		compare: func(opcode string, a, b, result operand.Op) {
			emit(opcode, b, a, reg.K1)
			emit("VPMOVM2W", reg.K1, result)
		},
	}
)

func (t target) bytes() int { return int(t.size.Size()) }

func (t target) vector(number int) operand.Op { return reg.Vector.Lookup(reg.Index(number), t.size) }
