package meshopt

import (
	"encoding/binary"
	"math/bits"
)

const groupSize = 16

// The bits to a delta that a group's header can choose from.
var (
	version0Widths = [4]int{0, 2, 4, 8}
	version1Widths = [2][4]int{{0, 1, 2, 4}, {1, 2, 4, 8}}
)

// decodeAttributes reads blocks of elements. A block holds each byte position
// apart, as differences from the element before.
func decodeAttributes(out []byte, stride int, data []byte) bool {
	if len(data) == 0 || data[0] != 0xa0 && data[0] != 0xa1 {
		return false
	}
	version1 := data[0] == 0xa1
	tailSize := stride
	leastTail := 32
	if version1 {
		tailSize += stride / 4
		leastTail = 24
	}
	end := len(data) - max(tailSize, leastTail)
	if end < 1 {
		return false
	}
	in := &input{rest: data[1:end]}
	blockSize := min(8192/stride&^(groupSize-1), 256) * stride
	for first := 0; first < len(out) && !in.short; first += blockSize {
		readBlock(out[first:min(first+blockSize, len(out))], stride, in, version1)
	}
	tail := data[len(data)-tailSize:]
	modes := make([]byte, stride/4)
	copy(modes, tail[stride:])
	return in.usedExactly() && sumDeltas(out, tail[:stride], modes)
}

func readBlock(block []byte, stride int, in *input, version1 bool) {
	count := len(block) / stride
	var controls []byte
	if version1 {
		controls = in.take(stride / 4)
	}
	for position := range stride {
		var deltas [256]byte
		if !version1 {
			readGroups(&deltas, count, version0Widths, in)
		} else if control := twoBits(controls, position); control < 2 {
			readGroups(&deltas, count, version1Widths[control], in)
		} else if control == 3 {
			copy(deltas[:], in.take(count))
		}
		for i, delta := range deltas[:count] {
			block[i*stride+position] = delta
		}
	}
}

func twoBits(packed []byte, i int) byte { return packed[i/4] >> (i % 4 * 2) & 3 }

func readGroups(deltas *[256]byte, count int, widths [4]int, in *input) {
	groups := (count + groupSize - 1) / groupSize
	header := in.take((groups + 3) / 4)
	for group := range groups {
		width := widths[twoBits(header, group)]
		if width == 0 {
			continue
		}
		packed := in.take(groupSize * width / 8)
		sentinel := byte(1<<width - 1)
		for i := range groupSize {
			shift := 8 - width - i*width%8
			if width == 1 {
				shift = i % 8 // single bits run the other way
			}
			delta := packed[i*width/8] >> shift & sentinel
			if delta == sentinel && width < 8 {
				delta = in.byte()
			}
			deltas[group*groupSize+i] = delta
		}
	}
}

// sumDeltas turns differences into values. Each four bytes of an element have a mode.
func sumDeltas(out, baseline, modes []byte) bool {
	le := binary.LittleEndian
	stride := len(baseline)
	for channel, mode := range modes {
		previous := baseline[4*channel:]
		for at := 4 * channel; at < len(out); at += stride {
			value := out[at : at+4]
			switch mode & 15 {
			case 0:
				for i := range value {
					value[i] = previous[i] + unzigzag(value[i])
				}
			case 1:
				le.PutUint16(value, le.Uint16(previous)+unzigzag(le.Uint16(value)))
				le.PutUint16(value[2:], le.Uint16(previous[2:])+unzigzag(le.Uint16(value[2:])))
			case 2:
				le.PutUint32(value, le.Uint32(previous)^bits.RotateLeft32(le.Uint32(value), -int(mode>>4)))
			default:
				return false
			}
			previous = value
		}
	}
	return true
}
