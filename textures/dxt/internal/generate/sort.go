package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// sortKernel takes a block at a time, so one version serves both widths. To
// avoid a branch it writes each place to both lists, and lengthens only one.
func sortKernel() {
	out.Function("sort" + out.name)
	out.SignatureExpr("func(j *struct{}, first struct{ source, target uint32 }, count int) (solid int)")
	j, left := out.Load(out.Param("j"), out.GP64()), out.Load(out.Param("count"), out.GP64())
	place := out.GP64()
	block := out.GP64()
	stride := out.GP64()
	queued := out.GP64()
	solid := out.GP64()
	out.Load(out.Param("first").Field("source"), block.As32())
	out.Load(out.Param("first").Field("target"), place.As32())
	out.SHLQ(operand.U8(32), place)
	out.ORQ(block, place)
	out.ADDQ(field(j, "job_pix"), block)
	out.MOVQ(field(j, "job_stride"), stride)
	out.MOVQ(field(j, "job_count"), queued)
	out.XORQ(solid, solid)
	testSolid := solidTest(j, block, stride)

	out.Label("block")
	out.MOVQ(place, field(j, "job_queue").Idx(queued, 8))
	out.MOVQ(place, field(j, "job_solid").Idx(solid, 8))
	isSolid := testSolid()
	out.ADDQ(isSolid, solid)
	out.INCQ(queued)
	out.SUBQ(isSolid, queued)
	out.ADDQ(field(j, "job_step"), place)
	out.ADDQ(operand.U8(16), block)
	out.DECQ(left)
	out.JNZ(operand.LabelRef("block"))

	out.MOVQ(queued, field(j, "job_count"))
	out.Store(solid, out.Return("solid"))
	out.RET()
}

// solidTest sets up for the code that it returns, which gives 1 for a solid block and otherwise 0.
func solidTest(j, block, stride reg.Register) func() reg.Register {
	mask := out.XMM()
	threeStrides := out.GP64()
	out.VPBROADCASTD(field(j, "job_mask"), mask)
	out.IMUL3Q(operand.U8(3), stride, threeStrides)
	return func() reg.Register {
		top := operand.Mem{Base: block}
		first := out.XMM()
		differences := out.XMM()
		row := out.XMM()
		result := out.GP64()
		out.VPBROADCASTD(top, first)
		out.VPXOR(top, first, differences)
		for _, below := range []operand.Mem{top.Idx(stride, 1), top.Idx(stride, 2), top.Idx(threeStrides, 1)} {
			out.VPXOR(below, first, row)
			out.VPOR(row, differences, differences)
		}
		out.XORL(result.As32(), result.As32())
		out.VPTEST(mask, differences)
		out.SETEQ(result.As8())
		return result
	}
}
