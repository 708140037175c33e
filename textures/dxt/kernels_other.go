package dxt

func vectorKernels() []kernels { return nil }
