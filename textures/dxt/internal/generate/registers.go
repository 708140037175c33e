package main

import (
	"math"
	"slices"

	"github.com/mmcloughlin/avo/operand"
)

// value is a vector that one step makes and nothing changes.
type value struct {
	home    operand.Op // memory that holds a copy, if any
	spilled bool       // home is a stack slot, to be given back
}

// allocator gives registers to values. When none is free it evicts the value
// that is next needed last (Belady's rule).
type allocator struct {
	holds     []*value         // by register
	uses      map[*value][]int // the steps still to come that need a value
	freeSlots []operand.Op
	// lastRead are slots that the present step may still read, so nothing can be spilled to them yet.
	lastRead []operand.Op
}

func allocate(steps []step) {
	a := allocator{holds: make([]*value, out.registers), uses: findUses(steps)}
	for now, s := range steps {
		if s.loop != 0 {
			a.crossLoopEdge(now, steps[:now])
		}
		inputs := a.fetch(now, s)
		for _, v := range s.inputs {
			a.release(v, now)
		}
		var output operand.Op
		if s.output != nil {
			output = a.place(s.output, nil)
		}
		s.emit(inputs, output)
		a.freeSlots = append(a.freeSlots, a.lastRead...)
		a.lastRead = nil
	}
}

// findUses counts a value that enters a loop as needed until that loop ends.
func findUses(steps []step) map[*value][]int {
	uses := map[*value][]int{}
	madeAt := map[*value]int{}
	var starts []int
	for now, s := range steps {
		madeAt[s.output] = now
		for _, v := range s.inputs {
			uses[v] = append(uses[v], now)
		}
		switch s.loop {
		case +1:
			starts = append(starts, now)
		case -1:
			start := starts[len(starts)-1]
			starts = starts[:len(starts)-1]
			for v, list := range uses {
				if madeAt[v] < start && list[len(list)-1] > start {
					uses[v] = append(list, now)
				}
			}
		}
	}
	return uses
}

// crossLoopEdge empties the registers, so that all paths meet with them alike.
func (a *allocator) crossLoopEdge(now int, past []step) {
	for _, s := range past {
		if s.output != nil {
			a.release(s.output, now)
		}
	}
	for register := range a.holds {
		a.evict(register)
	}
}

// soon is how many steps ahead a second use makes a value worth a register.
const soon = 12

func (a *allocator) fetch(now int, s step) []operand.Op {
	inputs := slices.Clone(s.inputs)
	if s.commutes && !slices.Contains(a.holds, inputs[0]) {
		slices.Reverse(inputs)
	}
	operands := make([]operand.Op, len(inputs))
	for i, v := range inputs {
		if register := slices.Index(a.holds, v); register >= 0 {
			operands[i] = out.vector(register)
		} else if s.readsMemory && i == len(inputs)-1 && a.nextUse(v, now) > now+soon {
			operands[i] = v.home
		} else {
			operands[i] = a.place(v, inputs)
			emit("VMOVDQU", v.home, operands[i])
		}
	}
	return operands
}

func (a *allocator) nextUse(v *value, after int) int {
	for _, use := range a.uses[v] {
		if use > after {
			return use
		}
	}
	return math.MaxInt
}

// place finds v a register, sparing those of the pinned values.
func (a *allocator) place(v *value, pinned []*value) operand.Op {
	register, latest := 0, -1
	for i, held := range a.holds {
		if next := a.nextUse(held, -1); next > latest && !slices.Contains(pinned, held) {
			register, latest = i, next
		}
	}
	a.evict(register)
	a.holds[register] = v
	return out.vector(register)
}

func (a *allocator) evict(register int) {
	v := a.holds[register]
	a.holds[register] = nil
	if v == nil || v.home != nil {
		return
	}
	if len(a.freeSlots) == 0 {
		a.freeSlots = append(a.freeSlots, newSlot())
	}
	v.home = a.freeSlots[0]
	v.spilled = true
	a.freeSlots = a.freeSlots[1:]
	emit("VMOVDQU", out.vector(register), v.home)
}

// release forgets v's uses up to now, and frees its places if that was the last.
func (a *allocator) release(v *value, now int) {
	a.uses[v] = slices.DeleteFunc(a.uses[v], func(use int) bool { return use <= now })
	if len(a.uses[v]) > 0 {
		return
	}
	if register := slices.Index(a.holds, v); register >= 0 {
		a.holds[register] = nil
	}
	if v.spilled {
		a.lastRead = append(a.lastRead, v.home)
		v.spilled = false
	}
}
