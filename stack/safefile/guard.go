package safefile

import (
	"fmt"
	"io"
	"os"
	"slices"
)

// Guard stands between the user's files and every file that a command or the window writes for them.
type Guard struct {
	// Inputs are the files that the work was made from. They are never replaced, under any name.
	Inputs []string
	// Force lets an export replace files that are not its own. It does not reach the inputs.
	Force bool
	// KeepOthers refuses to replace the files of one item, target or condition with those of another, so that the window can ask.
	KeepOthers bool
}

// Check refuses a path that is an input. It suits a file that the user has named, before the work begins.
func (g Guard) Check(path string) error { return g.inputs().check(path) }

// Write is the package's Write, after Check.
func (g Guard) Write(path string, fill func(io.Writer) error) error {
	if err := g.Check(path); err != nil {
		return err
	}
	return Write(path, fill)
}

// With returns the guard with more inputs.
func (g Guard) With(inputs ...string) Guard {
	g.Inputs = slices.Concat(g.Inputs, inputs)
	return g
}

// inputSet knows files whatever links or spellings lead to them.
type inputSet []os.FileInfo

func (g Guard) inputs() (set inputSet) {
	for _, path := range g.Inputs {
		if info, err := os.Stat(path); err == nil && !info.IsDir() {
			set = append(set, info)
		}
	}
	return set
}

func (set inputSet) check(path string) error {
	old, err := os.Stat(path)
	if err == nil && slices.ContainsFunc(set, func(input os.FileInfo) bool { return os.SameFile(input, old) }) {
		return fmt.Errorf("%s: this would overwrite a file that it is made from; choose another name or folder", path)
	}
	return nil
}

// Refusal is the error for files that only Force may replace.
type Refusal struct {
	// Path is the first of them, and More counts the rest.
	Path string
	More int
	// Reason follows the path, as in "was not written by Patina".
	Reason string
}

// Cause says which files stand in the way, and why.
func (r *Refusal) Cause() string {
	cause := r.Path + ": " + r.Reason
	if r.More > 0 {
		cause += fmt.Sprintf(" (with %d more in the way)", r.More)
	}
	return cause
}

func (r *Refusal) Error() string { return r.Cause() + ", so nothing was written; --force replaces it" }
