package cli

import (
	"context"
	"fmt"
)

func init() {
	register[completionCommand]("completion", "Print the lines that make a shell complete Patina's commands and flags.")
}

type completionCommand struct {
	Shell string `arg:"" enum:"bash,zsh,fish" help:"bash, zsh or fish."`
}

// Each script has the shell ask Patina itself, so none goes out of date.
const bashCompletion = "complete -o default -C patina patina"

var completionScripts = map[string]string{
	"bash": bashCompletion,
	"zsh":  "autoload -U +X bashcompinit && bashcompinit\n" + bashCompletion,
	"fish": "complete -c patina -a '(env COMP_LINE=(commandline -cp) patina)'",
}

func (c *completionCommand) Run(_ context.Context, term *Terminal) error {
	_, err := fmt.Fprintln(term.Out, completionScripts[c.Shell])
	return err
}
