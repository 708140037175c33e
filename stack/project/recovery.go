package project

import (
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"
)

// Recovery is unsaved work left by a window that is no longer running.
type Recovery struct {
	// Path is a project file for Load.
	Path string
	// Home is the project file that the work belonged in, or empty.
	Home  string
	Saved time.Time
}

// Recoveries lists the work left under root, newest first.
func Recoveries(root string) []Recovery {
	var list []Recovery
	folders, _ := os.ReadDir(root) // no folder means nothing to recover
	for _, entry := range folders {
		folder := filepath.Join(root, entry.Name())
		lock := flock.New(filepath.Join(folder, lockFile), flock.SetFlag(os.O_RDONLY))
		if free, _ := lock.TryLock(); !free {
			continue
		}
		_ = lock.Close()
		r := Recovery{Path: filepath.Join(folder, workFile)}
		if info, err := os.Stat(r.Path); err == nil {
			home, _ := os.ReadFile(filepath.Join(folder, homeFile))
			r.Home = string(home)
			r.Saved = info.ModTime()
			list = append(list, r)
		} else if os.IsNotExist(err) {
			_ = r.Discard()
		}
	}
	slices.SortFunc(list, func(a, b Recovery) int { return b.Saved.Compare(a.Saved) })
	return list
}

// HomeStamp is the stamp of the project file, or zero if that was saved after
// this work was, and so may hold work that this lacks.
func (r Recovery) HomeStamp() Stamp {
	if stamp := StampOf(r.Home); stamp.modified <= r.Saved.UnixNano() {
		return stamp
	}
	return Stamp{}
}

// Discard throws the work away.
func (r Recovery) Discard() error { return os.RemoveAll(filepath.Dir(r.Path)) }
