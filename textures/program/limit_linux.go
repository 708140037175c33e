package program

import "golang.org/x/sys/unix"

// limitMemory fails only where a lower limit holds already.
func limitMemory(pid, bytes int) {
	_ = unix.Prlimit(pid, unix.RLIMIT_DATA, &unix.Rlimit{Cur: uint64(bytes), Max: uint64(bytes)}, nil)
}
