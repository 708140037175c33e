//go:build !linux

package desktop

func prepareDialog(_, _ string) error { return nil }
