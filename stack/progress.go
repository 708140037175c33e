package stack

import "sync"

// Progress hears how much of some slow work is done, from 0 to 1, on any goroutine. It may be nil.
type Progress func(done float32)

// Report passes on a fraction.
func (p Progress) Report(done float32) {
	if p != nil {
		p(done)
	}
}

// Between returns the progress of a stage that runs from one fraction to another.
func (p Progress) Between(start, end float32) Progress {
	return func(done float32) { p.Report(start + done*(end-start)) }
}

// Step returns the progress of step i of count equal steps.
func (p Progress) Step(i, count int) Progress {
	return func(done float32) { p.Report((float32(i) + done) / float32(count)) }
}

// Parts returns the progress of each of count equal parts that are done at the same time.
func (p Progress) Parts(count int) []Progress {
	var (
		mu    sync.Mutex
		total float32
	)
	parts := make([]Progress, count)
	for i := range parts {
		var reported float32
		parts[i] = func(done float32) {
			mu.Lock()
			defer mu.Unlock()
			if done > reported {
				total, reported = total+done-reported, done
				p.Report(min(total/float32(count), 1))
			}
		}
	}
	return parts
}
