package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func addFaded(at slices) func(reg.VecVirtual) {
	dst := at("dst", 4)
	levels := at("levels", 4)
	slopes := at("slopes", 4)
	start := broadcast("start")
	step := broadcast("step")
	eight := constant("eight", lanes)
	six := constant("six", 6)
	fifteen := constant("fifteen", 15)
	ten := constant("ten", 10)
	indices := build.YMM()
	first := build.GLOBL("firstIndices", build.RODATA|build.NOPTR)
	for i := range lanes {
		build.DATA(4*i, operand.F32(i))
	}
	build.VMOVUPS(first, indices)
	return func(v reg.VecVirtual) {
		across, knot, fade := build.YMM(), build.YMM(), build.YMM()
		build.VMULPS(step, indices, across)
		build.VADDPS(start, across, across)
		build.VADDPS(eight, indices, indices)
		build.VCVTTPS2DQ(across, knot)
		build.VCVTDQ2PS(knot, v)
		build.VSUBPS(v, across, across)
		pick := picker(knot)
		level, slope, gap, turn := pick(levels, 0), pick(slopes, 0), pick(levels, 1), pick(slopes, 1)
		build.VSUBPS(turn, gap, gap)
		build.VSUBPS(level, gap, gap)
		build.VSUBPS(slope, turn, turn)
		build.VMULPS(across, turn, turn)
		build.VADDPS(turn, gap, gap)

		build.VMULPS(six, across, fade)
		build.VSUBPS(fifteen, fade, fade)
		build.VMULPS(across, fade, fade)
		build.VADDPS(ten, fade, fade)
		for range 3 {
			build.VMULPS(across, fade, fade)
		}
		build.VMULPS(fade, gap, gap)
		build.VMULPS(across, slope, v)
		build.VADDPS(level, v, v)
		build.VADDPS(gap, v, v)
		build.VADDPS(dst, v, v)
	}
}

// picker reads tables at indices that lie within sixteen of the first. Gathers would be far slower.
func picker(indices reg.VecVirtual) func(table operand.Mem, offset int) reg.VecVirtual {
	first := build.GP64()
	inSecondHalf := build.YMM()
	build.VMOVD(indices.AsX(), first.As32())
	build.VPBROADCASTD(indices.AsX(), inSecondHalf)
	build.VPSUBD(inSecondHalf, indices, indices)
	build.VPSLLD(operand.U8(28), indices, inSecondHalf)
	return func(table operand.Mem, offset int) reg.VecVirtual {
		low, high := build.YMM(), build.YMM()
		table.Index = first
		build.VPERMPS(table.Offset(4*offset), indices, low)
		build.VPERMPS(table.Offset(4*(offset+lanes)), indices, high)
		build.VBLENDVPS(inSecondHalf, high, low, low)
		return low
	}
}

func constant(name string, value float32) reg.VecVirtual {
	v := build.YMM()
	build.VBROADCASTSS(build.ConstData(name, operand.F32(value)), v)
	return v
}
