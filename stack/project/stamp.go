package project

import "os"

// Stamp tells one state of a file from another. A window compares the stamp it
// opened or saved with the file's own before saving over another window's work.
type Stamp struct{ size, modified int64 }

// StampOf returns a file's stamp, which is zero if there is no such file.
func StampOf(path string) Stamp {
	info, err := os.Stat(path)
	if err != nil {
		return Stamp{}
	}
	return Stamp{info.Size(), info.ModTime().UnixNano()}
}
