package program

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"time"
)

// Limits keep a program that is lost in a damaged file from taking the machine with it.
type Limits struct {
	Time time.Duration
	// Memory is in bytes. Only Linux enforces it.
	Memory int
}

// LimitsFor are generous for a program that converts a file of some size, which may unpack to much more.
func LimitsFor(fileSize int) Limits {
	const megabyte = 1 << 20
	return Limits{Time: 20*time.Second + time.Duration(fileSize/megabyte)*5*time.Second, Memory: 1024*megabyte + 500*fileSize}
}

// ErrTimeout is the cause of a run that was stopped at its limit.
var ErrTimeout = errors.New("did not finish")

// Run runs a program in a folder, and returns what it printed and what it complained of.
func Run(ctx context.Context, limits Limits, dir, name string, args ...string) (output, complaints string, _ error) {
	limited, cancel := context.WithTimeout(ctx, limits.Time)
	defer cancel()
	var out, complained bytes.Buffer
	cmd := Command(limited, dir, name, args...)
	cmd.Stdout, cmd.Stderr = &out, &complained
	cmd.WaitDelay = time.Second // for a wrapper script, whose child would hold the pipes open
	err := cmd.Start()
	if err == nil {
		limitMemory(cmd.Process.Pid, limits.Memory)
		err = cmd.Wait()
	}
	if err != nil && limited.Err() != nil && ctx.Err() == nil {
		err = fmt.Errorf("%s %w within %v, so it was stopped", name, ErrTimeout, limits.Time)
	}
	return out.String(), complained.String(), err
}
