//go:build !linux && !windows

package desktop

func prepareDialog(_, _ string) error { return nil }
