package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func load(opcode string, from operand.Mem) *value {
	return record(step{output: new(value), emit: func(_ []operand.Op, to operand.Op) { emit(opcode, from, to) }})
}

func store(v *value, to operand.Mem) {
	record(step{inputs: []*value{v}, emit: func(from []operand.Op, _ operand.Op) { emit("VMOVDQU", from[0], to) }})
}

// broadcast gives every block the low 16 bits of a number in memory.
func broadcast(from operand.Mem) words { return words{load("VPBROADCASTW", from)} }

// variable is the one thing that can change, and so pass out of a loop.
type variable[T lanes] []operand.Mem

func newVariable[T lanes](initial T) (v variable[T]) {
	for range len(initial) {
		v = append(v, newSlot())
	}
	v.set(initial)
	return v
}

func (v variable[T]) get() T { return each[T](func(i int) *value { return load("VMOVDQU", v[i]) }) }

func (v variable[T]) set(to T) {
	for i, slot := range v {
		store(to[i], slot)
	}
}

func setWhere(mask words, v variable[words], to words) { v.set(mask.pick(to, v.get())) }

// table holds rows of words, to be chosen by a number in memory.
type table struct {
	start   operand.Mem
	columns int
}

func newTable(rows, columns int) table {
	t := table{newSlot(), columns}
	out.slots += rows*columns - 1
	return t
}

func (t table) set(row int, cells ...words) {
	for column, cell := range cells {
		store(cell[0], t.start.Offset((row*t.columns+column)*out.bytes()))
	}
}

func (t table) get(row operand.Mem) (cells []words) {
	scalar(func() { out.IMUL3L(operand.U32(t.columns*out.bytes()), row, scratch.As32()) })
	for column := range t.columns {
		cells = append(cells, words{load("VMOVDQU", t.start.Offset(column*out.bytes()).Idx(scratch, 1))})
	}
	return cells
}

// laneOrder gives the block for lane i of a vector's 16-byte part.
type laneOrder func(i, part int) int

func inOrder(i, part int) int { return 8*part + i }

// forStoreBlocks deals the blocks out so that storeBlocks leaves them in order.
func forStoreBlocks(i, part int) int { return i/2*2*(out.bytes()/16) + 2*part + i%2 }

// loadRow reads the 16 bytes of row y of every block. It returns them as eight
// words a block, having passed each block's bytes through prepare.
func loadRow(y int, order laneOrder, prepare func(words) words) []words {
	scalar(func() {
		out.IMUL3Q(operand.U8(y), field(jobPointer, "job_stride"), rowPointer)
		out.ADDQ(field(jobPointer, "job_pix"), rowPointer)
		out.MOVQ(field(jobPointer, "job_stride"), rowBelow)
		out.LEAQ(operand.Mem{Base: rowPointer, Index: rowBelow, Scale: 4}, rowBelow)
	})
	vectors := make([]words, 8)
	for i := range vectors {
		vectors[i] = prepare(words{record(step{output: new(value), emit: func(_ []operand.Op, to operand.Op) { gather(i, order, to) }})})
	}
	return transpose(vectors)
}

// gather fills vector i of eight with one block's row in each 16-byte part.
func gather(i int, order laneOrder, to operand.Op) {
	row := operand.Mem{Base: rowPointer, Index: scratch, Scale: 1}
	for part := range out.bytes() / 16 {
		block := order(i, part)
		out.MOVL(field(jobPointer, "job_queue").Offset(8*block).Idx(firstBlock, 8), scratch.As32())
		if block%4 == 0 { // four blocks to a cache line
			out.PREFETCHT0(operand.Mem{Base: rowBelow, Index: scratch, Scale: 1})
		}
		if part == 0 {
			emit("VMOVUPS", row, reg.Vector.Lookup(to.(reg.Physical).PhysicalIndex(), reg.S128))
		} else {
			emit("VINSERTI128", operand.U8(part), row, to, to)
		}
	}
}

func storeBlocks(block [4]words) {
	for i, v := range transpose(block[:]) {
		store(v[0], field(jobPointer, "job_blocks").Offset(i*out.bytes()).Idx(firstBlock, 8))
	}
}

// transpose swaps rows for columns within each 16-byte part, by perfect shuffles.
func transpose(vectors []words) []words {
	half := len(vectors) / 2
	for span := 1; span <= half; span *= 2 {
		var shuffled []words
		for i := range half {
			p := pair(vectors[i], vectors[half+i])
			shuffled = append(shuffled, words{p[0]}, words{p[1]})
		}
		vectors = shuffled
	}
	return vectors
}
