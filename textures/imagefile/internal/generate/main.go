// Command generate writes the assembly that undoes PNG's Paeth filter, with a
// 16-bit lane for each byte of one texel. It needs only SSE2, which every amd64 has.
package main

import (
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func main() {
	asm.ConstraintExpr("!purego")
	asm.TEXT("unfilterPaeth", asm.NOSPLIT, "func(dst, src, above []byte, size, step int)")
	asm.Pragma("noescape")
	i := asm.GP64()
	row := func(name string) operand.Mem {
		return operand.Mem{Base: asm.Load(asm.Param(name).Base(), asm.GP64()), Index: i, Scale: 1}
	}
	dst, src, above := row("dst"), row("src"), row("above")
	size, step := asm.Load(asm.Param("size"), asm.GP64()), asm.Load(asm.Param("step"), asm.GP64())
	asm.XORQ(i, i)
	zero, left, corner := asm.XMM(), asm.XMM(), asm.XMM()
	for _, r := range []reg.VecVirtual{zero, left, corner} {
		asm.PXOR(r, r)
	}
	widen := func(from operand.Mem) reg.VecVirtual {
		r := asm.XMM()
		asm.MOVQ(from, r)
		asm.PUNPCKLBW(zero, r)
		return r
	}

	asm.Label("texel")
	up := widen(above)
	asm.MOVO(combine(asm.PADDB, paeth(left, up, corner), widen(src)), left)
	asm.MOVO(up, corner)
	asm.MOVQ(combine(asm.PACKUSWB, left, left), dst)
	asm.ADDQ(step, i)
	asm.CMPQ(i, size)
	asm.JLT(operand.LabelRef("texel"))
	asm.RET()
	asm.Generate()
}

// paeth follows the Go function of the same name.
func paeth(left, up, corner reg.VecVirtual) reg.VecVirtual {
	low, high := combine(asm.PMINSW, left, up), combine(asm.PMAXSW, left, up)
	thrice := combine(asm.PADDW, combine(asm.PADDW, corner, corner), corner)
	threshold := combine(asm.PSUBW, combine(asm.PSUBW, thrice, up), left)
	guess := choose(combine(asm.PCMPGTW, high, threshold), corner, low)
	return choose(combine(asm.PCMPGTW, threshold, low), guess, high)
}

func choose(mask, yes, no reg.VecVirtual) reg.VecVirtual {
	return combine(asm.POR, combine(asm.PAND, mask, yes), combine(asm.PANDN, mask, no))
}

// combine gives a two-operand instruction a result of its own.
func combine(instruction func(src, dst operand.Op), a, b reg.VecVirtual) reg.VecVirtual {
	result := asm.XMM()
	asm.MOVO(a, result)
	instruction(b, result)
	return result
}
