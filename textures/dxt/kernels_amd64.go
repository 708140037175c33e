//go:build !purego

package dxt

import "golang.org/x/sys/cpu"

//go:generate go run ./internal/generate

// vectorKernels relies on package cpu also checking that the operating system
// saves the wide registers.
func vectorKernels() (sets []kernels) {
	if cpu.X86.HasAVX2 && cpu.X86.HasAVX512F && cpu.X86.HasAVX512BW && cpu.X86.HasAVX512VL {
		sets = append(sets, kernels{"avx512", sortAVX2, fastColorAVX512, searchColorAVX512, fastRampAVX512, searchRampAVX512, bc7AVX512})
	}
	if cpu.X86.HasAVX2 {
		sets = append(sets, kernels{"avx2", sortAVX2, fastColorAVX2, searchColorAVX2, fastRampAVX2, searchRampAVX2, bc7AVX2})
	}
	return sets
}

func sortAVX2(j *job, first place, count int) (solid int)

func fastColorAVX2(j *job)
func searchColorAVX2(j *job)
func fastRampAVX2(j *job)
func searchRampAVX2(j *job)

func fastColorAVX512(j *job)
func searchColorAVX512(j *job)
func fastRampAVX512(j *job)
func searchRampAVX512(j *job)
