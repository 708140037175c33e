//go:build !windows

package program

import "os/exec"

func hideConsole(*exec.Cmd) {}
