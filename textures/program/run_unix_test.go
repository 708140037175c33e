//go:build unix

package program

import (
	"errors"
	"testing"
	"time"
)

func TestAProgramThatNeverEndsIsStopped(t *testing.T) {
	_, _, err := Run(t.Context(), Limits{Time: 50 * time.Millisecond, Memory: 1 << 30}, t.TempDir(), "sleep", "600")
	if !errors.Is(err, ErrTimeout) {
		t.Errorf("got %v", err)
	}
}
