// Generate writes package dxt's assembly.
//
// Each vector lane holds one block, so a kernel is the plain Go encoder of the
// same name with every number widened to 16 or 32 blocks and every branch made
// a choice by mask. Read color.go, ramp.go and bc7_*.go beside their namesakes in dxt.
// lanes.go is the arithmetic that they are written in, program.go and
// registers.go turn it into instructions, and target.go is all that differs
// between AVX2 and AVX-512.
package main

import (
	"fmt"
	"log"
	"os"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/pass"
	"github.com/mmcloughlin/avo/printer"
)

// file is one of the assembly files.
type file struct {
	name      string
	target    target
	functions func()
}

var files = []file{
	{"kernels_avx2_amd64.s", avx2, encoders},
	{"kernels_avx512_amd64.s", avx512, encoders},
	{"bc7_avx2_amd64.s", avx2, bc7Kernels},
	{"bc7_avx512_amd64.s", avx512, bc7Kernels},
	{"sort_amd64.s", avx2, sortKernel},
}

func encoders() {
	kernel("fastColor", func() { storeBlocks(loadColorBlock().encodeFast()) })
	kernel("searchColor", func() { storeBlocks(loadColorBlock().search(follow("job_color"))) })
	kernel("fastRamp", func() { storeBlocks(loadRampBlock().encodeFast()) })
	kernel("searchRamp", func() { storeBlocks(loadRampBlock().search(follow("job_ramp"))) })
}

func bc7Kernels() {
	kernel("loadTexels", loadTexels)
	for channels := 1; channels <= 4; channels++ {
		kernel(fmt.Sprint("fitLines", channels), func() { fitLines(channels) })
	}
	kernel("shortlistHalves", func() { shortlistPartitions(2, 3) })
	kernel("shortlistThirds", func() { shortlistPartitions(3, 3) })
	kernel("shortlistHalvesWithAlpha", func() { shortlistPartitions(2, 4) })
}

func main() {
	for _, f := range files {
		text, err := f.generate()
		if err == nil {
			err = os.WriteFile(f.name, text, 0o644)
		}
		if err != nil {
			log.Fatal(err)
		}
	}
}

func (f file) generate() ([]byte, error) {
	out = assembler{Context: build.NewContext(), target: f.target, constants: map[pattern]*value{}}
	out.ConstraintExpr("!purego")
	f.functions()
	code, err := out.Result()
	if err != nil {
		return nil, err
	}
	code.Includes = append(code.Includes, "go_asm.h")
	if err := pass.Compile.Execute(code); err != nil {
		return nil, err
	}
	return printer.NewGoAsm(printer.Config{Name: "internal/generate"}).Print(code)
}
