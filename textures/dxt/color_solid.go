package dxt

import (
	"math"
	"sync"
)

// solidPairs holds, for each channel and 8-bit value, the endpoints whose
// rank 1 comes nearest. Of equals it takes those that are also nearest where
// the thirds are not truncated, and then those closest together, on which
// GPUs differ least.
var solidPairs = sync.OnceValue(func() *[3][256][2]int32 {
	var pairs [3][256][2]int32
	for c := range pairs {
		var least [256]int32
		for v := range least {
			least[v] = math.MaxInt32
		}
		for i := range int32(1) << (2 * channelBits[c]) {
			a, b := expand(i>>channelBits[c], c), expand(i%(1<<channelBits[c]), c)
			got := between(a, b)[1]
			for v := max(got-2, 0); v <= min(got+2, 255); v++ {
				rounded := (2*a + b + 1) / 3
				cost := distance(got, v)<<16 + distance(rounded, v)<<8 + distance(a, b)
				if cost < least[v] {
					least[v], pairs[c][v] = cost, [2]int32{a, b}
				}
			}
		}
	}
	return &pairs
})

func distance(a, b int32) int32 { return max(a-b, b-a) }

func solidColorBlock(texel uint32) uint64 {
	var e endpoints
	for c := range solidPairs() {
		pair := solidPairs()[c][uint8(texel>>(8*c))]
		e.a[c], e.b[c] = pair[0], pair[1]
	}
	const allRank1 = 0xaaaaaaaa
	return e.packIndices(allRank1)
}
