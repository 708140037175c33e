//go:build linux

package main

import (
	"fmt"
	"strings"
)

var widths = [...]int{-14, -7, 7, 7, 7, 6, 5, 5, 5, 6, 5, 5}

func printCells(cells ...string) {
	for i, cell := range cells {
		fmt.Printf("| %*s ", widths[i], cell)
	}
	fmt.Println("|")
}

func printHeader() {
	fmt.Print("Growth is from the usual input to the large one, which is ten times the work. Cores is\n",
		"CPU time over wall time on the large one. Frame is the window's longest, at any size.\n\n")
	printCells("", "", "small", "usual", "large", "growth", "small", "usual", "large", "growth", "cores", "frame")
	var rules []string
	for _, width := range widths {
		rules = append(rules, strings.Repeat("-", max(width, -width)))
	}
	printCells(rules...)
	printCells("", "", "ms", "ms", "ms", "", "MB", "MB", "MB", "", "", "ms")
}

func printRow(feature, way string, results [len(sizes)]result) {
	var times, peaks []string
	usual, large := results[1], results[2]
	frame := results[0].Frame
	for _, r := range results {
		times = append(times, fmt.Sprint(r.Time.Milliseconds()))
		peaks = append(peaks, fmt.Sprint(r.PeakKB>>10))
		frame = max(frame, r.Frame)
	}
	cells := append([]string{feature, way}, times...)
	cells = append(cells, "×"+ratio(large.Time, usual.Time))
	cells = append(cells, peaks...)
	cells = append(cells, "×"+ratio(large.PeakKB, usual.PeakKB), ratio(large.CPU, large.Time), "")
	if frame > 0 {
		cells[len(cells)-1] = fmt.Sprint(frame.Milliseconds())
	}
	printCells(cells...)
}

func ratio[T ~int64](a, b T) string { return fmt.Sprintf("%.1f", float64(a)/float64(b)) }
