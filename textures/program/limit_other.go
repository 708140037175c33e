//go:build !linux

package program

func limitMemory(_, _ int) {}
