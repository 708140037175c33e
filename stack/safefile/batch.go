package safefile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"sync"

	"patina/textures/userfile"
)

// Batch changes several files in one folder: all of them, or none. Any number
// of goroutines may add to it.
type Batch struct {
	dir, staging string
	// made lists the folders that the batch created, outermost first.
	made []string

	mu      sync.Mutex
	changes []change
}

// change puts staged at target. With nothing staged it removes target.
type change struct{ target, staged string }

// Begin starts a batch in dir, making it if need be. Defer a call to Close.
func Begin(dir string) (*Batch, error) {
	b := &Batch{dir: dir, staging: temporaryIn(dir)}
	if err := b.makeFolder(b.staging); err != nil {
		b.Close()
		return nil, userfile.Explain(dir, err)
	}
	return b, nil
}

// Write stages a file. Its name uses slashes and may not lead out of the folder.
func (b *Batch) Write(name string, fill func(io.Writer) error) error {
	c := change{staged: temporaryIn(b.staging)}
	if err := b.add(name, &c); err != nil {
		return err
	}
	return userfile.Explain(c.target, create(c.staged, c.target, fill))
}

// Remove stages the removal of a file, if there is one.
func (b *Batch) Remove(name string) error { return b.add(name, &change{}) }

func (b *Batch) add(name string, c *change) error {
	if !filepath.IsLocal(name) {
		return fmt.Errorf("%s: the name %q leads out of this folder", b.dir, name)
	}
	c.target = filepath.Join(b.dir, name)
	b.mu.Lock()
	defer b.mu.Unlock()
	b.changes = append(b.changes, *c)
	return nil
}

// Commit moves every staged file into place. If one fails, the rest move back.
func (b *Batch) Commit() error {
	var moved [][2]string
	move := func(from, to string) error {
		err := rename(from, to)
		if err == nil {
			moved = append(moved, [2]string{from, to})
		}
		return err
	}
	for i, c := range b.changes {
		if err := b.apply(c, filepath.Join(b.staging, strconv.Itoa(i)), move); err != nil {
			for _, m := range slices.Backward(moved) {
				err = errors.Join(err, rename(m[1], m[0]))
			}
			return userfile.Explain(c.target, err)
		}
	}
	b.made = nil
	return nil
}

func (b *Batch) apply(c change, backup string, move func(from, to string) error) error {
	if old, err := os.Lstat(c.target); err == nil && !old.IsDir() {
		if err := move(c.target, backup); err != nil {
			return err
		}
	}
	if c.staged == "" {
		return nil
	}
	if err := b.makeFolder(filepath.Dir(c.target)); err != nil {
		return err
	}
	return move(c.staged, c.target)
}

// Close clears away what is staged and, unless the batch was committed, the folders it made.
func (b *Batch) Close() {
	_ = os.RemoveAll(b.staging)
	for _, dir := range slices.Backward(b.made) {
		_ = os.Remove(dir) // fails, rightly, if someone else has put a file there
	}
}

func (b *Batch) makeFolder(dir string) error {
	if _, err := os.Stat(dir); !errors.Is(err, fs.ErrNotExist) || dir == filepath.Dir(dir) {
		return err
	}
	if err := b.makeFolder(filepath.Dir(dir)); err != nil {
		return err
	}
	b.made = append(b.made, dir)
	return os.MkdirAll(dir, 0o777)
}
