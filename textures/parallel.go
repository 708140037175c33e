package textures

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Parallel calls work(0) to work(count-1) on all cores and waits for them.
func Parallel(count int, work func(i int)) {
	var next atomic.Int64
	drain := func() {
		for i := next.Add(1) - 1; i < int64(count); i = next.Add(1) - 1 {
			work(int(i))
		}
	}
	var others sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), count) - 1 {
		others.Go(drain)
	}
	drain()
	others.Wait()
}

// Bands shares rows 0 to height-1 among all cores. The bands are the same on
// any machine, so results cannot depend on the core count.
func Bands(height int, work func(top, bottom int)) {
	const rows = 32
	Parallel((height+rows-1)/rows, func(i int) { work(i*rows, min((i+1)*rows, height)) })
}
