package dxt

import (
	"encoding/binary"

	"patina/textures"
)

// A colour block is two 5:6:5 endpoints and, for each texel, one of the four
// evenly spaced colours from the first to the second. We call a texel's place
// in that order its rank, 0 to 3; the format numbers them 0, 2, 3, 1.

type rgb [3]int32

func (a rgb) dot(b rgb) int32 { return a[0]*b[0] + a[1]*b[1] + a[2]*b[2] }

// channelBits is the precision of an endpoint's channels.
var channelBits = rgb{5, 6, 5}

// expand widens a level of channel c to 8 bits by repeating its top bits.
func expand(level int32, c int) int32 {
	if c == green {
		return level<<2 | level>>4
	}
	return level<<3 | level>>2
}

// third is a third of the way from a to b, truncated.
func third(a, b int32) int32 { return (2*a + b) / 3 }

// endpoints are expanded to 8 bits.
type endpoints struct{ a, b rgb }

func (e endpoints) palette() (colors [4]rgb) {
	for c := range 3 {
		a, b := e.a[c], e.b[c]
		colors[0][c] = a
		colors[1][c] = third(a, b)
		colors[2][c] = third(b, a)
		colors[3][c] = b
	}
	return colors
}

// indexOfRank is how a block numbers its colours: the endpoints first, then the two between.
var indexOfRank = [4]uint64{0, 2, 3, 1}

func (e endpoints) pack(ranks *[16]int32) uint64 {
	var indices uint64
	for i, rank := range ranks {
		indices |= indexOfRank[rank] << (2 * i)
	}
	return packColorBlock(pack565(e.a), pack565(e.b), indices)
}

// packColorBlock puts the larger endpoint first. The other order
// would mean three colours and transparent black in DXT1.
func packColorBlock(a, b, indices uint64) uint64 {
	switch {
	case a == b:
		indices = 0
	case a < b:
		a, b, indices = b, a, indices^0x55555555
	}
	return a | b<<16 | indices<<32
}

func pack565(c rgb) uint64 { return uint64(c[red]>>3<<11 | c[green]>>2<<5 | c[blue]>>3) }

// endpointsOf reads a block's endpoints.
func endpointsOf(block []byte) endpoints {
	return endpoints{unpack565(binary.LittleEndian.Uint16(block)), unpack565(binary.LittleEndian.Uint16(block[2:]))}
}

func unpack565(v uint16) rgb {
	return rgb{expand(int32(v>>11), red), expand(int32(v>>5&63), green), expand(int32(v&31), blue)}
}

// colorBlock is the texels to encode.
type colorBlock struct {
	channels     [3][16]int32
	sum, weights rgb
	// The levels that endpoints may take. A channel that is all 0 or all 255
	// has only one, so it stays exact whatever the ranks are.
	lowest, highest rgb
}

func (j *job) colorBlock(i int) *colorBlock {
	b := &colorBlock{weights: j.weights}
	b.load(j, i)
	return b
}

func (b *colorBlock) load(j *job, i int) {
	for c := range 3 {
		b.channels[c] = j.values(i, c)
		for _, v := range &b.channels[c] {
			b.sum[c] += v
		}
		top := int32(1)<<channelBits[c] - 1
		if b.sum[c] == 16*255 {
			b.lowest[c] = top
		}
		if b.sum[c] != 0 {
			b.highest[c] = top
		}
	}
}

// position is how far texel i lies along a direction.
func (b *colorBlock) position(i int, direction *rgb) int32 {
	return b.channels[red][i]*direction[red] + b.channels[green][i]*direction[green] + b.channels[blue][i]*direction[blue]
}

// endpoint is the 8-bit value of the allowed level of channel c nearest to level.
func (b *colorBlock) endpoint(level int32, c int) int32 {
	return expand(clamp(level, b.lowest[c], b.highest[c]), c)
}

func (b *colorBlock) project(direction rgb) (positions [16]int32) {
	for i := range positions {
		positions[i] = b.position(i, &direction)
	}
	return positions
}

// principalAxis is the direction in which the weighted texels vary most, found
// by power iteration from the channel that varies most.
func (b *colorBlock) principalAxis(iterations int) rgb {
	var covariance [3][3]float32
	for c := range 3 {
		for d := range c + 1 {
			var products int32
			for i := range 16 {
				products += b.channels[c][i] * b.channels[d][i]
			}
			v := float32(16*products - b.sum[c]*b.sum[d])
			covariance[c][d], covariance[d][c] = v*float32(b.weights[c]), v*float32(b.weights[d])
		}
	}
	widest := red
	for c := green; c <= blue; c++ {
		if covariance[c][c] > covariance[widest][widest] {
			widest = c
		}
	}
	axis := [3]float32{covariance[red][widest], covariance[green][widest], covariance[blue][widest]}
	for range iterations {
		v := axis
		for c, row := range covariance {
			axis[c] = float32(row[0]*v[0]) + float32(row[1]*v[1]) + float32(row[2]*v[2])
		}
	}
	return direction(axis)
}

// direction scales v to be as long as it can while positions along it fit 16 bits.
func direction(v [3]float32) rgb {
	factor := 126 / max(textures.Abs(v[0])+textures.Abs(v[1])+textures.Abs(v[2]), 1)
	return rgb{round(v[0] * factor), round(v[1] * factor), round(v[2] * factor)}
}

// tenths is how finely the range of positions is cut into ranks.
const tenths = 10

func cutAt(low, high, tenth int32) int32 { return low + scale(high-low, tenth*(1<<15/tenths)) }
