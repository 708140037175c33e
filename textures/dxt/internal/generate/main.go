// Generate writes package dxt's assembly.
//
// Each vector lane holds one block, so a kernel is the plain Go encoder of the
// same name with every number widened to 16 or 32 blocks and every branch made
// a choice by mask. Read color.go and ramp.go beside their namesakes in dxt.
// lanes.go is the arithmetic that they are written in, program.go and
// registers.go turn it into instructions, and target.go is all that differs
// between AVX2 and AVX-512.
package main

import (
	"log"
	"os"
	"strings"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/pass"
	"github.com/mmcloughlin/avo/printer"
)

func main() {
	for _, t := range targets {
		text, err := generate(t)
		if err == nil {
			err = os.WriteFile(t.fileName(), text, 0o644)
		}
		if err != nil {
			log.Fatal(err)
		}
	}
}

func (t target) fileName() string { return "kernels_" + strings.ToLower(t.name) + "_amd64.s" }

func generate(t target) ([]byte, error) {
	out = assembler{Context: build.NewContext(), target: t, constants: map[pattern]*value{}}
	out.ConstraintExpr("!purego")
	kernel("fastColor", func() [4]words { return loadColorBlock().encodeFast() })
	kernel("searchColor", func() [4]words { return loadColorBlock().search(follow("job_color")) })
	kernel("fastRamp", func() [4]words { return loadRampBlock().encodeFast() })
	kernel("searchRamp", func() [4]words { return loadRampBlock().search(follow("job_ramp")) })
	sortKernel()
	file, err := out.Result()
	if err != nil {
		return nil, err
	}
	file.Includes = append(file.Includes, "go_asm.h")
	if err := pass.Compile.Execute(file); err != nil {
		return nil, err
	}
	return printer.NewGoAsm(printer.Config{Name: "internal/generate"}).Print(file)
}
