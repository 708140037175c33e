package main

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A kernel is first recorded as a list of steps on unlimited values, and then
// given registers. avo's own allocator will not do: it cannot spill.

// assembler is the file being written.
type assembler struct {
	*build.Context
	target
	constants map[pattern]*value

	// These belong to the current kernel.
	steps    []step
	slots    int // vectors in the stack frame
	counters []reg.Register
	labels   int
}

var out assembler

// The general registers.
var (
	jobPointer   = reg.RAX
	firstBlock   = reg.RBX // of the blocks in the lanes, as an index in the job
	scratch      = reg.RCX
	framePointer = reg.RDX
	planPointer  = reg.RSI
	rowPointer   = reg.RDI
	rowBelow     = reg.R13  // the same row of the blocks that come next
	linePointer  = rowBelow // since a kernel that fits lines loads no rows
)

// step is one vector operation, or some scalar code.
type step struct {
	inputs []*value
	output *value // a step with none is always kept
	// readsMemory lets the last input stay in memory, and commutes lets either.
	readsMemory, commutes bool
	// loop is +1 on entering a loop and −1 on leaving it.
	loop int
	emit func(inputs []operand.Op, output operand.Op)
}

func record(s step) *value {
	out.steps = append(out.steps, s)
	return s.output
}

func scalar(code func()) { record(step{emit: func([]operand.Op, operand.Op) { code() }}) }

func emit(opcode string, operands ...operand.Op) {
	out.Instruction(&ir.Instruction{Opcode: cmp.Or(out.spellings[opcode], opcode), Operands: operands})
}

// kernel writes a function that works through a job, a vector of blocks at a time.
func kernel(name string, body func()) {
	out.steps = nil
	out.slots = 0
	out.labels = 0
	out.counters = []reg.Register{reg.R8, reg.R9, reg.R10, reg.R11, reg.R12}
	body()

	out.Function(name + out.name)
	out.SignatureExpr("func(j *struct{})")
	out.Load(out.Param("j"), jobPointer)
	out.LEAQ(operand.NewStackAddr(out.bytes()-1), framePointer)
	out.ANDQ(operand.I8(-out.bytes()), framePointer)
	out.XORQ(firstBlock, firstBlock)
	out.Label("blocks")
	allocate(withoutDeadSteps(out.steps))
	out.ADDQ(operand.U8(out.bytes()/2), firstBlock)
	out.CMPQ(firstBlock, field(jobPointer, "job_count"))
	out.JLT(operand.LabelRef("blocks"))
	out.VZEROUPPER()
	out.RET()
	out.AllocLocal((out.slots + 1) * out.bytes())
}

func withoutDeadSteps(steps []step) (kept []step) {
	needed := map[*value]bool{nil: true}
	for _, s := range slices.Backward(steps) {
		if needed[s.output] {
			kept = append(kept, s)
			for _, v := range s.inputs {
				needed[v] = true
			}
		}
	}
	slices.Reverse(kept)
	return kept
}

// together interleaves independent stretches of code with no loops in them,
// so that the processor has something to do while each waits for its results.
func together(count int, code func(i int)) {
	before := out.steps
	stretches := make([][]step, count)
	for i := range stretches {
		out.steps = nil
		code(i)
		stretches[i] = out.steps
	}
	out.steps = before
	for turn := 0; slices.ContainsFunc(stretches, func(s []step) bool { return turn < len(s) }); turn++ {
		for _, stretch := range stretches {
			if turn < len(stretch) {
				record(stretch[turn])
			}
		}
	}
}

// repeat runs body as often as an int32 in memory says. Only variables carry
// results out of a loop.
func repeat(count operand.Mem, body func()) {
	left := out.counters[0]
	top, end := fmt.Sprint("loop", out.labels), fmt.Sprint("done", out.labels)
	out.counters, out.labels = out.counters[1:], out.labels+1
	record(step{loop: +1, emit: func([]operand.Op, operand.Op) {
		out.MOVLQSX(count, left)
		out.TESTQ(left, left)
		out.JZ(operand.LabelRef(end))
		out.Label(top)
	}})
	body()
	record(step{loop: -1, emit: func([]operand.Op, operand.Op) {
		out.DECQ(left)
		out.JNZ(operand.LabelRef(top))
		out.Label(end)
	}})
	out.counters = slices.Insert(out.counters, 0, left)
}

// forEach runs body for each element of a slice of [length]int32.
func forEach(slice operand.Mem, length int, body func(element []operand.Mem)) {
	cursor := out.counters[0]
	out.counters = out.counters[1:]
	element := make([]operand.Mem, length)
	for i := range element {
		element[i] = operand.Mem{Base: cursor, Disp: 4 * i}
	}
	scalar(func() { out.MOVQ(slice, cursor) })
	repeat(slice.Offset(8), func() {
		body(element)
		scalar(func() { out.ADDQ(operand.U8(4*length), cursor) })
	})
	out.counters = slices.Insert(out.counters, 0, cursor)
}

// field addresses a struct's field by its name in go_asm.h.
func field(pointer reg.Register, name string) operand.Mem {
	return operand.Mem{Symbol: operand.Symbol{Name: name}, Base: pointer}
}

// plan addresses the fields of the job's colorPlan or rampPlan.
type plan func(name string) operand.Mem

func follow(pointer string) plan {
	scalar(func() { out.MOVQ(field(jobPointer, pointer), planPointer) })
	return func(name string) operand.Mem { return field(planPointer, name) }
}

// pattern is what a constant repeats in each 16-byte part.
type pattern [16]byte

func constant(p pattern) *value {
	if out.constants[p] == nil {
		home := out.StaticGlobal(fmt.Sprint("constant", len(out.constants)))
		out.DataAttributes(attr.RODATA | attr.NOPTR)
		for i := 0; i < out.bytes(); i += 8 {
			out.AddDatum(i, operand.U64(binary.LittleEndian.Uint64(p[i%16:])))
		}
		out.constants[p] = &value{home: home}
	}
	return out.constants[p]
}

func newSlot() operand.Mem {
	out.slots++
	return operand.Mem{Base: framePointer, Disp: (out.slots - 1) * out.bytes()}
}
