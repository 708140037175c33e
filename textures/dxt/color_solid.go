package dxt

import (
	"math"
	"sync"
)

// solidTable holds, for each channel and 8-bit value, that channel's bits of
// the two packed endpoints whose rank 1 comes nearest.
type solidTable [3][256]uint32

// solidColors breaks ties by what is nearest where thirds are not truncated,
// and then by which endpoints are closest together, since GPUs differ least on those.
var solidColors = sync.OnceValue(func() *solidTable {
	var table solidTable
	for c, bits := range channelBits {
		var least [256]int32
		for v := range least {
			least[v] = math.MaxInt32
		}
		for i := range int32(1) << (2 * bits) {
			var e endpoints
			a, b := expand(i>>bits, c), expand(i%(1<<bits), c)
			e.a[c], e.b[c] = a, b
			truncated := third(a, b)
			rounded := (2*a + b + 1) / 3
			for v := max(truncated-2, 0); v <= min(truncated+2, 255); v++ {
				if cost := distance(truncated, v)<<16 + distance(rounded, v)<<8 + distance(a, b); cost < least[v] {
					least[v], table[c][v] = cost, uint32(pack565(e.a)|pack565(e.b)<<16)
				}
			}
		}
	}
	return &table
})

func (t *solidTable) block(texel uint32) uint64 {
	const allRank1 = 0xaaaaaaaa
	ends := uint64(t[red][uint8(texel)] | t[green][uint8(texel>>8)] | t[blue][uint8(texel>>16)])
	return packColorBlock(ends&0xffff, ends>>16, allRank1)
}
