package inflate

import "encoding/binary"

// expand decodes until the block ends or the buffer is full. It is one function
// with the bit reader in local variables, so that they stay in registers.
func (r *Reader) expand() (err error) {
	next, pending, count, at := r.next, r.pending, r.count, r.written
	for at < outputEnd {
		pending |= word(r.in, next) << (count & 63)
		next, count = next+int(63-count)>>3, count|56

		e := r.lengths.root(pending)
		if e&literal != 0 {
			// One refill serves five literals or more.
			for {
				r.out[at&(bufferSize-1)] = byte(e >> 16)
				at, pending, count = at+1, pending>>e.consumes(), count-e.consumes()
				if e = r.lengths.root(pending); e&literal == 0 || count < rootBits {
					break
				}
			}
			continue
		}
		if e&(subtable|endOfBlock|invalid) != 0 {
			if e&subtable != 0 {
				e = r.lengths.second(e, pending)
			}
			if e&literal != 0 {
				r.out[at] = byte(e >> 16)
				at, pending, count = at+1, pending>>e.consumes(), count-e.consumes()
				continue
			}
			if e&(endOfBlock|invalid) != 0 {
				r.inCodes, pending, count = false, pending>>e.consumes(), count-e.consumes()
				if e&invalid != 0 {
					err = errCorrupt
				}
				break
			}
		}
		end := at + e.number(pending)
		pending, count = pending>>e.consumes(), count-e.consumes()

		if e = r.distances.root(pending); e&subtable != 0 {
			e = r.distances.second(e, pending)
		}
		from := at - e.number(pending)
		pending, count = pending>>e.consumes(), count-e.consumes()
		if e&invalid != 0 || from < 0 {
			err = errCorrupt
			break
		}
		// A word that overlaps its source is right only as far as the gap, which doubles each time.
		for gap := at - from; gap < 8 && at < end; gap *= 2 {
			r.copyWord(at, from)
			at += gap
		}
		for ; at < end; at, from = at+8, from+8 {
			r.copyWord(at, from)
		}
		at = end
	}
	r.next, r.pending, r.count, r.written = next, pending, count, at
	return err
}

func (r *Reader) copyWord(to, from int) {
	binary.LittleEndian.PutUint64(r.out[to&(bufferSize-1):], binary.LittleEndian.Uint64(r.out[from&(bufferSize-1):]))
}
