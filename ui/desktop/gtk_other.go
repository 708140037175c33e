//go:build !linux

package desktop

func startDialogs() error { return nil }
