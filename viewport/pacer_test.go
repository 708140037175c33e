package viewport

import (
	"testing"
	"time"
)

func TestAGraphicsCardAimsAtTheDisplaysRate(t *testing.T) {
	for hertz, want := range map[time.Duration]time.Duration{20: 60, 60: 60, 120: 120, 1000: 144} {
		p := pacer{hardware: true}
		p.noteScene(time.Minute) // the rest before the drag
		for range 20 {
			p.noteScene(time.Second / hertz)
		}
		if got := p.budget(); got >= time.Second/want || got < time.Second/want*3/4 {
			t.Errorf("with scenes at %d Hz a frame may take %v", hertz, got)
		}
	}
}
