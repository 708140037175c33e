package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"
	"unicode"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"patina/stack"
	"patina/textures/fault"
)

// Terminal is the world that a command runs in.
type Terminal struct {
	Out, Err io.Writer
	// Log is the file that holds the stack of a fault.
	Log string
	// Window opens the window on a source and returns when it closes.
	Window func(source string) error
}

// complain prints an error as one line.
func (t *Terminal) complain(err error) {
	if _, isFault := errors.AsType[*fault.Error](err); isFault && t.Log != "" {
		err = fmt.Errorf("%w; the details are in %s", err, t.Log)
	}
	fmt.Fprintln(t.Err, "patina:", printable(strings.ReplaceAll(err.Error(), "\n", "; ")))
}

// printable keeps a name from a file from steering the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return '?'
		}
		return r
	}, text)
}

// note prints remarks for a person. A command that prints JSON leaves them out.
func (t *Terminal) note(lines ...string) {
	for _, line := range lines {
		fmt.Fprintln(t.Out, printable(line))
	}
}

func (t *Terminal) printJSON(v any) error {
	encoder := json.NewEncoder(t.Out)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(v)
}

// progress shows a bar until done is called, if a person is watching.
func (t *Terminal) progress(label string) (_ stack.Progress, done func()) {
	if file, ok := t.Err.(*os.File); !ok || !term.IsTerminal(int(file.Fd())) {
		return nil, func() {}
	}
	const steps = 1000
	bar := progressbar.NewOptions(steps,
		progressbar.OptionSetWriter(t.Err), progressbar.OptionSetDescription(printable(label)),
		progressbar.OptionThrottle(50*time.Millisecond), progressbar.OptionClearOnFinish())
	return func(done float32) { _ = bar.Set(int(done * (steps - 1))) }, func() { _ = bar.Finish() }
}
