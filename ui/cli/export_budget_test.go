package cli

import (
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

func TestSmallSourcesFillTheCoresAndLargeOnesTakeTurns(t *testing.T) {
	for _, c := range []struct{ cores, side, atOnce int }{
		{1, 512, 1}, {2, 2048, 2}, {16, 324, 16}, {64, 1024, 64}, {64, 2048, 64}, {64, 4096, 16}, {16, 4096, 4}, {16, 16384, 1},
	} {
		synctest.Test(t, func(t *testing.T) {
			var (
				all           sync.WaitGroup
				mu            sync.Mutex
				running, most int
			)
			count := func(change int) {
				mu.Lock()
				defer mu.Unlock()
				running += change
				most = max(most, running)
			}
			budget := newCoreBudget(c.cores)
			for range 200 {
				cores, _ := budget.reserve(t.Context())
				all.Go(func() {
					defer cores.release()
					time.Sleep(time.Second)
					_ = cores.resize(t.Context(), 2*c.side*c.side)
					count(1)
					time.Sleep(time.Minute)
					count(-1)
				})
			}
			all.Wait()
			if most != c.atOnce {
				t.Errorf("%+v: %d were exported at once", c, most)
			}
		})
	}
}
