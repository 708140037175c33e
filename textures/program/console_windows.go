package program

import (
	"os/exec"
	"syscall"
)

// hideConsole hides the one that Windows opens for a program when we have none to share.
func hideConsole(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{HideWindow: true} }
