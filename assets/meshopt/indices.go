package meshopt

import "encoding/binary"

func putIndex(out []byte, size, i int, index uint32) {
	if size == 2 {
		binary.LittleEndian.PutUint16(out[2*i:], uint16(index))
	} else {
		binary.LittleEndian.PutUint32(out[4*i:], index)
	}
}

// decodeIndices reads any list of indices, each as a difference from one of two earlier ones.
func decodeIndices(out []byte, size int, data []byte) bool {
	const tail = 4
	if len(data) < 1+tail || data[0] != 0xd1 {
		return false
	}
	in := &input{rest: data[1 : len(data)-tail]}
	var last [2]uint32
	for i := range len(out) / size {
		v := in.varint()
		last[v&1] += unzigzag(v >> 1)
		putIndex(out, size, i, last[v&1])
	}
	return in.usedExactly()
}

// fifo holds the 16 latest values.
type fifo[T any] struct {
	values [16]T
	next   byte
}

func (f *fifo[T]) push(v T) {
	f.values[f.next%16] = v
	f.next++
}

// back returns the latest value for 0, the one before it for 1, and so on.
func (f *fifo[T]) back(age byte) T { return f.values[(f.next-1-age)%16] }

type triangleDecoder struct {
	input
	edges    fifo[[2]uint32]
	vertices fifo[uint32]
	// unseen is the first vertex that no triangle has used, and last is the latest that was spelt out.
	unseen, last uint32
}

// decodeTriangles reads a code for each triangle, which mostly names a recent edge and a recent or new vertex.
func decodeTriangles(out []byte, size int, data []byte) bool {
	const tableSize = 16
	count := len(out) / size / 3
	if len(data) < 1+count+tableSize || data[0] != 0xe1 {
		return false
	}
	table := data[len(data)-tableSize:]
	d := &triangleDecoder{input: input{rest: data[1+count : len(data)-tableSize]}}
	for t, code := range data[1 : 1+count] {
		var corners [3]uint32
		if code < 0xf0 {
			corners = d.onEdge(code>>4, code&15)
		} else {
			corners = d.apart(code&15, table)
		}
		d.edges.push([2]uint32{corners[2], corners[1]})
		d.edges.push([2]uint32{corners[0], corners[2]})
		for i, index := range corners {
			putIndex(out, size, 3*t+i, index)
		}
	}
	return d.usedExactly()
}

func (d *triangleDecoder) newVertex() uint32 {
	d.unseen++
	return d.unseen - 1
}

func (d *triangleDecoder) speltVertex() uint32 {
	d.last += unzigzag(d.varint())
	return d.last
}

func (d *triangleDecoder) onEdge(edgeAge, how byte) [3]uint32 {
	edge := d.edges.back(edgeAge)
	var third uint32
	switch how {
	case 0:
		third = d.newVertex()
	case 13:
		d.last--
		third = d.last
	case 14:
		d.last++
		third = d.last
	case 15:
		third = d.speltVertex()
	default:
		return [3]uint32{edge[0], edge[1], d.vertices.back(how)}
	}
	d.vertices.push(third)
	return [3]uint32{edge[0], edge[1], third}
}

// apart reads a triangle that shares no recent edge.
func (d *triangleDecoder) apart(how byte, table []byte) (corners [3]uint32) {
	const isNew, isSpelt = 0, 15
	others := table[how]
	if how >= 14 {
		others = d.byte()
		if others == 0 {
			d.unseen = 0
		}
	}
	kinds := [3]byte{isNew, others >> 4, others & 15}
	if how == 15 {
		kinds[0] = isSpelt
	}
	for i, kind := range kinds {
		switch kind {
		case isNew:
			corners[i] = d.newVertex()
		case isSpelt:
			corners[i] = d.speltVertex()
		default:
			corners[i] = d.vertices.back(kind - 1)
		}
	}
	for i, kind := range kinds {
		if kind == isNew || kind == isSpelt {
			d.vertices.push(corners[i])
		}
	}
	d.edges.push([2]uint32{corners[1], corners[0]})
	return corners
}
