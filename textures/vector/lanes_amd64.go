package vector

import "golang.org/x/sys/cpu"

//go:generate go run ./internal/generate -out avx2_amd64.s -stubs avx2_amd64.go -pkg vector

// Each of these does as many whole vectors as it can, and returns how many samples that was.

func widenLanes(dst []float32, src []uint16, scale float32) int {
	if !cpu.X86.HasAVX2 {
		return 0
	}
	return widenAVX2(dst, src, scale)
}

func stretchLanes(values []float32, gain, lift float32) int {
	if !cpu.X86.HasAVX2 {
		return 0
	}
	return stretchAVX2(values, gain, lift)
}

func mixLanes(dst, a, b, weight []float32) int {
	if !cpu.X86.HasAVX2 {
		return 0
	}
	return mixAVX2(dst, a, b, weight)
}

func normalizeLanes(x, y, z []float32) int {
	if !cpu.X86.HasAVX2 {
		return 0
	}
	return normalizeAVX2(x, y, z, shortest)
}

func addFadedLanes(dst, levels, slopes []float32, start, step float32) int {
	if !cpu.X86.HasAVX2 || step > 2 {
		return 0
	}
	return addFadedAVX2(dst, levels, slopes, start, step)
}
