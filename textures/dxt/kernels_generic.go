//go:build !amd64 || purego

package dxt

func vectorKernels() []kernels { return nil }
