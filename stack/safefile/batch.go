package safefile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/gofrs/flock"

	"patina/textures/userfile"
)

// Batch changes several files in one folder: all of them, or none. Any number
// of goroutines may add to it. Names use slashes, and may not lead out of the folder.
type Batch struct {
	dir, staging string
	inputs       inputSet
	force        bool
	keepOthers   bool
	// export is nil where the user named the files, and so knows what they replace.
	export  *Export
	release func()
	lock    *flock.Flock
	// made lists the folders that the batch created, outermost first.
	made []string
	// stranded says that old files could not be moved back, so the staging folder holds their only copies.
	stranded bool

	mu      sync.Mutex
	changes []*change
	retired []string
}

// change puts a staged file at a name. With nothing staged it removes the file of that name.
type change struct {
	Name   string `json:"name"`
	Staged string `json:"staged,omitempty"`

	digest digest
	// yields marks a change that is dropped, and not refused, if someone else's file is in its way.
	yields bool
}

// Begin starts a batch of files that the user has named, in dir, making it if need be. Defer a call to Close.
func (g Guard) Begin(dir string) (*Batch, error) {
	b := &Batch{dir: dir, staging: temporaryIn(dir), inputs: g.inputs(), release: func() {}}
	b.lock = lockOf(b.staging)
	b.force = g.Force
	b.keepOthers = g.KeepOthers
	err := b.makeFolder(dir)
	if err == nil {
		b.release = enter(dir)
		err = os.Mkdir(b.staging, 0o777)
	}
	if err != nil {
		b.Close()
		return nil, userfile.Explain(dir, err)
	}
	_, _ = b.lock.TryLock() // where that fails, so does any other writer's try
	return b, nil
}

// BeginExport is Begin for files whose names Patina chooses. The batch replaces only
// what Patina wrote there, and removes what the same export wrote last time but no longer does.
func (g Guard) BeginExport(dir string, e Export) (*Batch, error) {
	b, err := g.Begin(dir)
	if err == nil {
		b.export = &e
	}
	return b, err
}

// Write stages a file.
func (b *Batch) Write(name string, fill func(io.Writer) error) error {
	return b.stage(&change{Name: name}, fill)
}

// Offer is Write for a file that an export can do without, such as a mod's description.
// One that is there stays, even under Force, unless it is as an export left it.
func (b *Batch) Offer(name string, fill func(io.Writer) error) error {
	return b.stage(&change{Name: name, yields: true}, fill)
}

// Remove stages the removal of a file, if there is one and Patina wrote it.
func (b *Batch) Remove(name string) error {
	if b.inputs.check(b.path(name)) != nil {
		return nil //nolint:nilerr // an input simply stays
	}
	return b.add(&change{Name: name, yields: true})
}

// Retire names a file that this export would have written in version 0.1, which kept no record.
// If it is there from then, and the batch does not write it now, it goes.
func (b *Batch) Retire(name string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.retired = append(b.retired, name)
}

func (b *Batch) stage(c *change, fill func(io.Writer) error) error {
	target := b.path(c.Name)
	if err := b.inputs.check(target); err != nil {
		return err
	}
	staged := temporaryIn(b.staging)
	c.Staged = filepath.Base(staged)
	if err := b.add(c); err != nil {
		return err
	}
	summed := func(w io.Writer) error { return fill(io.MultiWriter(w, &c.digest)) }
	return userfile.Explain(target, create(staged, target, summed, false))
}

func (b *Batch) path(name string) string { return filepath.Join(b.dir, name) }

func (b *Batch) add(c *change) error {
	if !filepath.IsLocal(c.Name) {
		return fmt.Errorf("%s: the name %q leads out of this folder", b.dir, c.Name)
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.changes = append(b.changes, c)
	return nil
}

// Commit moves every staged file into place, or none. Its error is a *Refusal if Force would help.
// Left lists the files that Offer, Remove or the clearing of leftovers found to be someone else's.
func (b *Batch) Commit() (left []string, err error) {
	if b.export != nil {
		if left, err = b.settleOwnership(); err != nil {
			return nil, err
		}
	}
	if err := b.swap(); err != nil {
		return nil, err
	}
	b.made = nil
	return left, nil
}

// Close clears away what is staged and, unless the batch was committed, the folders it made.
func (b *Batch) Close() {
	_ = b.lock.Close()
	if !b.stranded {
		_ = os.RemoveAll(b.staging)
	}
	b.release()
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
