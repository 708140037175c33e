package inflate

import "math/bits"

// entry is what the next few bits of a stream mean. From the bottom it holds
// 8 bits of how many to consume, extra bits included; 4 of the code's own
// length; 4 flags; and a literal, a base length or distance, or a subtable's start.
type entry uint32

const (
	literal entry = 1 << (12 + iota)
	subtable
	endOfBlock
	invalid
)

func (e entry) consumes() uint { return uint(e) & 63 }

// number adds the extra bits that follow the code to its base.
func (e entry) number(pending uint64) int {
	return int(e>>16) + int(pending&(1<<e.consumes()-1)>>(e>>8&15))
}

const (
	longestCode = 15
	// rootBits are looked up at once. The rare longer codes take a second look.
	rootBits = 11
	subBits  = longestCode - rootBits
)

// table has room for a subtable for every symbol, rounded up so that a mask can stand for a bounds check.
type table [8192]entry

func (t *table) root(pending uint64) entry { return t[pending&(1<<rootBits-1)] }

func (t *table) second(link entry, pending uint64) entry {
	return t[(uint64(link>>16)+pending>>rootBits&(1<<subBits-1))%uint64(len(t))]
}

// build lays out the canonical Huffman code with these lengths, and reports whether there is one.
func (t *table) build(lengths []uint8, meaning func(symbol int) entry) bool {
	var next [longestCode + 2]int
	for _, length := range lengths {
		next[length+1]++
	}
	next[1] = 0
	for length := 1; length <= longestCode; length++ {
		end := next[length] + next[length+1]
		if next[length+1] = 2 * end; end > 1<<length {
			return false
		}
	}
	spread := func(part []entry, first, step int, e entry) {
		for i := first; i < len(part); i += step {
			part[i] = e
		}
	}
	used := 1 << rootBits
	spread(t[:used], 0, 1, invalid)
	for symbol, length := range lengths {
		if length == 0 {
			continue
		}
		code := int(bits.Reverse16(uint16(next[length])) >> (16 - length))
		next[length]++
		e := meaning(symbol) + entry(length)<<8 + entry(length)
		if length <= rootBits {
			spread(t[:1<<rootBits], code, 1<<length, e)
			continue
		}
		link := &t[code%(1<<rootBits)]
		if *link&subtable == 0 {
			*link = subtable | entry(used)<<16
			spread(t[used:][:1<<subBits], 0, 1, invalid)
			used += 1 << subBits
		}
		spread(t[*link>>16:][:1<<subBits], code>>rootBits, 1<<(length-rootBits), e)
	}
	return true
}

func plainSymbol(symbol int) entry { return literal | entry(symbol)<<16 }

func literalOrLength(symbol int) entry {
	switch {
	case symbol < 256:
		return plainSymbol(symbol)
	case symbol == 256:
		return endOfBlock
	case symbol < 285:
		return span(symbol-257, 4, 3)
	case symbol == 285:
		return longestMatch << 16
	}
	return invalid
}

func distance(symbol int) entry {
	if symbol >= 30 {
		return invalid
	}
	return span(symbol, 2, 1)
}

// span is code i of a series that counts up from least, and gains an extra bit with each group after the second.
func span(i, group, least int) entry {
	if i < 2*group {
		return entry(least+i) << 16
	}
	extra := i/group - 1
	return entry(least+(group+i%group)<<extra)<<16 | entry(extra)
}
