package safefile

import (
	"errors"
	"os"
	"time"

	"golang.org/x/sys/windows"
)

// rename waits a little for an open file, which Windows will neither move nor
// replace. Virus scanners, indexers and engines open every file that is new.
func rename(from, to string) error {
	const patience, pause = 2 * time.Second, 20 * time.Millisecond
	for start := time.Now(); time.Since(start) < patience; time.Sleep(pause) {
		err := os.Rename(from, to)
		if !errors.Is(err, windows.ERROR_ACCESS_DENIED) && !errors.Is(err, windows.ERROR_SHARING_VIOLATION) {
			return err
		}
	}
	return errors.New("is open in another program, or protected, so it was left alone")
}
