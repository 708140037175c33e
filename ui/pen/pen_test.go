package pen

import (
	"testing"
	"time"
)

func TestAnEventHasThePressureOfItsOwnMoment(t *testing.T) {
	var log Log
	if got := log.PressureAt(time.Second); got != 1 {
		t.Errorf("with no tablet the pressure is %v", got)
	}
	const count, wraps = 5000, 1 << 32
	clock := func(i int) time.Duration { return time.Duration((wraps-5*(count-100)+5*i)%wraps) * time.Millisecond }
	for i := range count {
		log.Add(Reading{Time: clock(i), Pressure: float32(i) / count})
	}
	for i := count - remembered; i < count; i++ {
		if got, want := log.PressureAt(clock(i)+2*time.Millisecond), float32(i)/count; got != want {
			t.Fatalf("reading %d gives %v, want %v", i, got, want)
		}
	}
}
