package dxt

import (
	"encoding/binary"

	"patina/textures"
)

// Dithering diffuses error twice over. Texels choose among their block's four
// colours by Floyd and Steinberg's rule, which cannot help where all four are
// off to one side. So what is left under a row of blocks also moves the
// endpoints of the next. Error stays within its tile, so tiles stay independent.

const (
	tileBlocks = textures.TileSide / 4
	// maxCarry, in sixteenths, is a 5-bit step. More than that is a colour that
	// the block lacks, and passing it on would only smear an edge.
	maxCarry = 8 * 16
)

// errorRow is the error carried to a row of a tile, in sixteenths, with a spare texel at each end.
type errorRow [textures.TileSide + 2]rgb

// dither redoes the colour blocks of r, which have been encoded once.
func (e *encoder) dither(r region) {
	for x := 0; x < r.width; x += textures.TileSide {
		var carried errorRow
		for y := 0; y < r.height; y += 4 {
			e.ditherRow(r.part(x, y, textures.TileSide, 4), &carried)
		}
	}
}

// ditheredBlock is a block whose ranks are being chosen.
type ditheredBlock struct {
	exact  bool // it was already, and is left so
	colors [4]rgb
	ranks  [16]int32
	// The weighted squared distance from x to a colour is, apart from a term in
	// x alone, in proportion to its offset less x·pull.
	pulls   [4]rgb
	offsets [4]int32
}

func (b *ditheredBlock) setPalette(e endpoints, weights rgb) {
	b.colors = e.palette()
	for rank, color := range b.colors {
		b.pulls[rank] = rgb{color[0] * weights[0], color[1] * weights[1], color[2] * weights[2]}
		b.offsets[rank] = 8 * color.dot(b.pulls[rank])
	}
}

// nearest takes a colour in sixteenths. The rank rides in the low bits of each
// cost, so that choosing needs no branch.
func (b *ditheredBlock) nearest(r, g, bl int32) int32 {
	cost := func(rank int32) int32 {
		pull := &b.pulls[rank]
		return (b.offsets[rank]-r*pull[0]-g*pull[1]-bl*pull[2])&^3 | rank
	}
	return min(cost(0), cost(1), cost(2), cost(3)) & 3
}

func (e *encoder) ditherRow(r region, carried *errorRow) {
	refitted := e.refitWithError(r, carried)
	blocks := make([]ditheredBlock, r.width/4, tileBlocks)
	for i := range blocks {
		blocks[i].exact = isExact(r.pix[16*i:], r.stride, r.dst[i*r.blockBytes:])
		blocks[i].setPalette(endpointsOf(refitted[8*i:]), e.weights)
	}
	for y := range 4 {
		diffuse(r.pix[y*r.stride:][:4*r.width], y, blocks, carried)
	}
	for i := range blocks {
		if !blocks[i].exact {
			binary.LittleEndian.PutUint64(r.dst[i*r.blockBytes:], endpointsOf(refitted[8*i:]).pack(&blocks[i].ranks))
		}
	}
}

// refitWithError encodes a row of blocks with the carried error shared among its four
// rows of texels. Values of 0 and 255 take no share, so that they stay exact.
func (e *encoder) refitWithError(r region, carried *errorRow) []byte {
	aim := r.padded()
	aim.dst = make([]byte, DXT1.Size(r.width, 4))
	aim.blockBytes = 8
	for left := 0; left < r.width; left += 4 {
		for c := range 3 {
			carry := carried[left+1][c] + carried[left+2][c] + carried[left+3][c] + carried[left+4][c]
			for t := range 16 {
				v := &aim.pix[t/4*aim.stride+4*(left+t%4)+c]
				if toEnd(int32(*v)) > 0 {
					*v = uint8(clamp(int32(*v)+(carry+16*bayer[t]+8)>>8, 0, 255))
				}
			}
		}
	}
	e.fitColor(aim)
	return aim.dst
}

// bayer spreads a fraction of a level evenly over a block.
var bayer = [16]int32{0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5}

// diffuse ranks row y of the blocks, and replaces the error carried to it by that
// carried to the next. Rows run in turn right and left, so that error does not drift.
func diffuse(pix []byte, y int, blocks []ditheredBlock, carried *errorRow) {
	x, step := 0, 1
	if y%2 == 1 {
		x, step = len(pix)/4-1, -1
	}
	var below errorRow
	for ; x >= 0 && x < len(pix)/4; x += step {
		b := &blocks[x/4]
		if b.exact {
			continue
		}
		texel, here := pix[4*x:4*x+3], &carried[x+1]
		r, g, bl := 16*int32(texel[red])+here[red], 16*int32(texel[green])+here[green], 16*int32(texel[blue])+here[blue]
		rank := b.nearest(r, g, bl)
		b.ranks[4*y+x%4] = rank
		ahead, behind, under, beyond := &carried[x+1+step], &below[x+1-step], &below[x+1], &below[x+1+step]
		for c, want := range [3]int32{r, g, bl} {
			carry := clamp(want-16*b.colors[rank][c], -maxCarry, maxCarry)
			seven, three, five := (7*carry+8)>>4, (3*carry+8)>>4, (5*carry+8)>>4
			ahead[c] += seven
			behind[c] += three
			under[c] += five
			beyond[c] += carry - seven - three - five
		}
	}
	*carried = below
}

func isExact(pix []byte, stride int, block []byte) bool {
	var decoded texels
	truncating.color(&decoded, block, false)
	for t, texel := range &decoded {
		if [3]uint8(texel[:]) != [3]uint8(pix[t/4*stride+t%4*4:]) {
			return false
		}
	}
	return true
}
