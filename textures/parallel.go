package textures

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"
)

// yieldInterval is how long a worker keeps a core before it lets other goroutines run. Left to itself, Go
// gives each busy worker 10 to 20 ms in turn, and a frame of the window waits behind them all.
const yieldInterval = time.Millisecond

// Parallel calls work(0) to work(count-1) on all cores and waits for them.
// A panic in any comes out of this call, where the caller can recover from it.
func Parallel(count int, work func(i int)) {
	var (
		next   atomic.Int64
		others sync.WaitGroup
		fault  atomic.Value
	)
	drain := func() {
		defer func() {
			if cause := recover(); cause != nil {
				next.Store(int64(count))
				fault.Store(fmt.Sprintf("%v\n%s", cause, debug.Stack()))
			}
		}()
		yielded := time.Now()
		for i := next.Add(1) - 1; i < int64(count); i = next.Add(1) - 1 {
			work(int(i))
			if time.Since(yielded) > yieldInterval {
				runtime.Gosched()
				yielded = time.Now()
			}
		}
	}
	for range min(runtime.GOMAXPROCS(0), count) - 1 {
		others.Go(drain)
	}
	drain()
	others.Wait()
	if fault.Load() != nil {
		panic(fault.Load())
	}
}

// Bands shares rows 0 to height-1 among all cores. The bands are the same on
// any machine, so results cannot depend on the core count.
func Bands(height int, work func(top, bottom int)) {
	const rows = 32
	Parallel((height+rows-1)/rows, func(i int) { work(i*rows, min((i+1)*rows, height)) })
}
