// Package program runs the optional programs that read the rarer kinds of file.
package program

import (
	"context"
	"os/exec"
)

// Command prepares a program to work in a folder, with no console window.
func Command(ctx context.Context, dir, name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, find(name), args...)
	cmd.Dir = dir
	hideConsole(cmd)
	return cmd
}
