//go:build !windows

package ui

func leaveOwnConsole() {}

func showWithoutConsole(error) {}
