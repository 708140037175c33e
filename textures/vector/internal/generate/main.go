// Command generate writes the AVX2 twins of the loops in package vector.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const lanes = 8

func main() {
	kernel("widenAVX2", "dst []float32, src []uint16, scale float32", func(at slices) func(reg.VecVirtual) {
		src := at("src", 2)
		scale := broadcast("scale")
		return func(v reg.VecVirtual) {
			build.VPMOVZXWD(src, v)
			build.VCVTDQ2PS(v, v)
			build.VMULPS(scale, v, v)
		}
	})
	kernel("stretchAVX2", "dst []float32, gain, lift float32", func(at slices) func(reg.VecVirtual) {
		values := at("dst", 4)
		gain := broadcast("gain")
		lift := broadcast("lift")
		return func(v reg.VecVirtual) {
			build.VMULPS(values, gain, v)
			build.VADDPS(lift, v, v)
		}
	})
	kernel("mixAVX2", "dst, a, b, weight []float32", func(at slices) func(reg.VecVirtual) {
		a, b, weight := at("a", 4), at("b", 4), at("weight", 4)
		return func(v reg.VecVirtual) {
			build.VMOVUPS(b, v)
			build.VSUBPS(a, v, v)
			build.VMULPS(weight, v, v)
			build.VADDPS(a, v, v)
		}
	})
	kernel("normalizeAVX2", "dst, y, z []float32, shortest float32", normalize)
	kernel("addFadedAVX2", "dst, levels, slopes []float32, start, step float32", addFaded)
	build.Generate()
}

func normalize(at slices) func(reg.VecVirtual) {
	x := at("dst", 4)
	y := at("y", 4)
	z := at("z", 4)
	one := constant("one", 1)
	shortest := broadcast("shortest")
	return func(v reg.VecVirtual) {
		const less = operand.U8(1)
		scale, short := build.YMM(), build.YMM()
		build.VXORPS(scale, scale, scale)
		for _, component := range []operand.Mem{x, y, z} {
			build.VMOVUPS(component, v)
			build.VMULPS(v, v, v)
			build.VADDPS(v, scale, scale)
		}
		build.VSQRTPS(scale, scale)
		build.VCMPPS(less, shortest, scale, short)
		build.VDIVPS(scale, one, scale)
		build.VMULPS(z, scale, v)
		build.VBLENDVPS(short, one, v, v)
		build.VMOVUPS(v, z)
		build.VMULPS(y, scale, v)
		build.VANDNPS(v, short, v)
		build.VMOVUPS(v, y)
		build.VMULPS(x, scale, v)
		build.VANDNPS(v, short, v)
	}
}

// slices addresses the current vector of a slice parameter, whose samples are some bytes long.
type slices func(name string, size uint8) operand.Mem

// kernel writes a loop that stores into dst what its body leaves in a register.
func kernel(name, parameters string, prepare func(at slices) (body func(reg.VecVirtual))) {
	build.TEXT(name, build.NOSPLIT, "func("+parameters+") int")
	build.Pragma("noescape")
	i := build.GP64()
	end := build.Load(build.Param("dst").Len(), build.GP64())
	at := func(name string, size uint8) operand.Mem {
		return operand.Mem{Base: build.Load(build.Param(name).Base(), build.GP64()), Index: i, Scale: size}
	}
	dst := at("dst", 4)
	body := prepare(at)
	v := build.YMM()
	build.XORQ(i, i)
	build.ANDQ(operand.I8(-lanes), end)
	build.JZ(operand.LabelRef("done"))
	build.Label("loop")
	body(v)
	build.VMOVUPS(v, dst)
	build.ADDQ(operand.I8(lanes), i)
	build.CMPQ(i, end)
	build.JB(operand.LabelRef("loop"))
	build.Label("done")
	build.VZEROUPPER()
	build.Store(end, build.ReturnIndex(0))
	build.RET()
}

func broadcast(name string) reg.VecVirtual {
	parameter, err := build.Param(name).Resolve()
	if err != nil {
		panic(err)
	}
	v := build.YMM()
	build.VBROADCASTSS(parameter.Addr, v)
	return v
}
