package stack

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
