//go:build !windows

package ui

func leaveOwnConsole() {}
