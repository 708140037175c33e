package imagefile

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"patina/textures"
)

func corpus(tb testing.TB) string {
	dir := os.Getenv("PATINA_CORPUS")
	if dir == "" {
		tb.Skip("PATINA_CORPUS is not set")
	}
	return dir
}

func TestCorpusImagesReadAsOtherProgramsReadThem(t *testing.T) {
	dir := filepath.Join(corpus(t), "files")
	table, err := os.ReadFile(filepath.Join(dir, "expected.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(table)) {
		row := strings.Split(line, "\t")
		if row[1] != "image" {
			continue
		}
		t.Run(row[0], func(t *testing.T) {
			if strings.HasSuffix(row[0], ".exr") {
				need(t, "oiiotool")
			}
			img, err := Read(filepath.Join(dir, row[0]))
			if err != nil {
				t.Fatal(err)
			}
			if width, height := img.Size(); fmt.Sprint(width, height) != row[4]+" "+row[5] {
				t.Fatalf("is %d×%d", width, height)
			}
			scale, tolerance := 255.0, 0.01
			switch {
			case strings.Contains(row[10], "16-bit"):
				scale = 65535
			case strings.Contains(row[10], "float"):
				scale, tolerance = 1, 1e-5
			case strings.HasSuffix(row[0], ".jpg"), strings.HasSuffix(row[0], ".dds"):
				tolerance = 2.01
			}
			checkTexel(t, img, row[6], row[7], scale, tolerance)
			checkTexel(t, img, row[8], row[9], scale, tolerance)
		})
	}
}

func checkTexel(t *testing.T, img textures.Image, place, texel string, scale, tolerance float64) {
	var (
		x, y int
		want [4]float64
		got  [1]textures.Color
	)
	if _, err := fmt.Sscanf(place+" "+texel, "%d,%d %g,%g,%g,%g", &x, &y, &want[0], &want[1], &want[2], &want[3]); err != nil {
		t.Fatal(err)
	}
	img.ReadRow(got[:], x, y)
	for c := range want {
		if value := float64(got[0][c]) * scale; math.Abs(value-want[c]) > tolerance {
			t.Errorf("component %d at %s is %g, want %g", c, place, value, want[c])
		}
	}
}
