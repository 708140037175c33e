package cli

import (
	"bytes"
	"context"
	"image"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/image/bmp"

	"patina/stack/safefile"
	"patina/textures"
	"patina/textures/dds"
	"patina/textures/imagefile"
)

func painted(width, height int, texel func(x, y int) [4]uint8) *textures.Bytes {
	img := textures.New[uint8](width, height)
	for i := range width * height {
		*img.At(i%width, i/width) = texel(i%width, i/width)
	}
	return img
}

func inputFile(t *testing.T, name string, fill func(io.Writer) error) string {
	path := filepath.Join(t.TempDir(), name)
	if err := safefile.Write(path, fill); err != nil {
		t.Fatal(err)
	}
	return path
}

func inputPNG(t *testing.T, img textures.Image) string {
	return inputFile(t, "in.png", func(w io.Writer) error { return imagefile.EncodePNG(w, img) })
}

func convertedFile(t *testing.T, input, name string, flags ...string) []byte {
	t.Helper()
	var said strings.Builder
	output := filepath.Join(t.TempDir(), name)
	args := append([]string{"convert", input, "-o", output}, flags...)
	if status := Run(t.Context(), args, &Terminal{Out: &said, Err: &said}); status != 0 {
		t.Fatalf("status %d: %s", status, &said)
	}
	data, err := os.ReadFile(output)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func convertedLevels(t *testing.T, img textures.Image, flags ...string) (levels []*textures.Bytes) {
	t.Helper()
	texture, err := dds.Parse(convertedFile(t, inputPNG(t, img), "out.dds", flags...))
	if err != nil {
		t.Fatal(err)
	}
	for level := range texture.Levels() {
		levels = append(levels, texture.Image(0, level).(*textures.Bytes))
	}
	return levels
}

func wantEverywhere(t *testing.T, levels []*textures.Bytes, want [4]uint8) {
	t.Helper()
	for i, level := range levels {
		if !bytes.Equal(level.Pix, textures.Solid(level.Width, level.Height, want).Pix) {
			t.Errorf("level %d starts %v, want %v all over", i, level.Pix[:4], want)
		}
	}
}

func TestConvertToDXT1KeepsColourUnderClearAlpha(t *testing.T) {
	img := painted(32, 32, func(x, _ int) [4]uint8 { return [4]uint8{255, 130, 66, uint8(x / 6 % 2 * 255)} })
	wantEverywhere(t, convertedLevels(t, img, "--format", "dxt1", "--kind", "data"), [4]uint8{255, 130, 66, 255})
}

func TestConvertAveragesColourAsLightAndDataAsNumbers(t *testing.T) {
	grey := [4]uint8{128, 128, 128, 255}
	wantEverywhere(t, convertedLevels(t, textures.Solid(16, 16, grey)), grey)
	checker := painted(16, 16, func(x, y int) [4]uint8 { v := uint8((x + y) % 2 * 255); return [4]uint8{v, v, v, 255} })
	wantEverywhere(t, convertedLevels(t, checker, "--format", "rgba")[1:], [4]uint8{188, 188, 188, 255})
	wantEverywhere(t, convertedLevels(t, checker, "--format", "rgba", "--kind", "data")[1:], grey)
}

func TestConvertKeepsNormalsExact(t *testing.T) {
	flat := textures.Solid(12, 12, [4]uint8{128, 128, 255, 255})
	wantEverywhere(t, convertedLevels(t, flat, "--format", "dxt5nm"), [4]uint8{255, 128, 255, 128})
	wantEverywhere(t, convertedLevels(t, flat, "--format", "bc5"), [4]uint8{128, 128, 0, 255})
	withoutZ := textures.Solid(12, 12, [4]uint8{200, 128, 0, 255})
	wantEverywhere(t, convertedLevels(t, withoutZ, "--format", "dxt5nm"), [4]uint8{255, 128, 255, 200})
}

func TestConvertGivesTheSameBytesFromAnyFileType(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	img := painted(21, 10, func(x, y int) [4]uint8 { return [4]uint8{uint8(12 * x), uint8(rng.Int()), uint8(25 * y), 255} })
	tga := []byte{2: 2, 12: 21, 14: 10, 16: 24, 17: 0x20}
	for i := 0; i < len(img.Pix); i += 4 {
		tga = append(tga, img.Pix[i+2], img.Pix[i+1], img.Pix[i])
	}
	want := convertedFile(t, inputPNG(t, img), "out.dds")
	for _, input := range []string{
		inputFile(t, "in.tga", safefile.Bytes(tga)),
		inputFile(t, "in.bmp", func(w io.Writer) error {
			return bmp.Encode(w, &image.NRGBA{Pix: img.Pix, Stride: 4 * 21, Rect: image.Rect(0, 0, 21, 10)})
		}),
	} {
		if !bytes.Equal(convertedFile(t, input, "OUT.DDS"), want) {
			t.Errorf("%s gives other bytes than the PNG", filepath.Base(input))
		}
	}
}

func TestConvertWritesFullChainsAtAnySize(t *testing.T) {
	texel := [4]uint8{66, 130, 198, 77}
	for _, c := range []struct{ width, height, levels int }{{2048, 1572, 12}, {512, 384, 10}, {5, 3, 3}, {1, 1, 1}} {
		img := textures.Solid(c.width, c.height, texel)
		levels := convertedLevels(t, img)
		size := 128
		wantEverywhere(t, levels, texel)
		for level := range c.levels {
			size += (max(c.width>>level, 1) + 3) / 4 * ((max(c.height>>level, 1) + 3) / 4) * 16
		}
		if got := len(convertedFile(t, inputPNG(t, img), "out.dds")); len(levels) != c.levels || got != size {
			t.Errorf("%v: %d levels in %d bytes, want %d bytes", c, len(levels), got, size)
		}
	}
	if got := len(convertedLevels(t, textures.Solid(8, 8, texel), "--no-mips")); got != 1 {
		t.Errorf("--no-mips wrote %d levels", got)
	}
}

func TestConvertKeepsTheCoverageOfCutOutsOnly(t *testing.T) {
	coverage := func(img *textures.Bytes) (share float64) {
		for i := 3; i < len(img.Pix); i += 4 {
			share += float64(img.Pix[i]/128) / float64(img.Width*img.Height)
		}
		return share
	}
	rng := rand.New(rand.NewPCG(2, 2))
	leaves := painted(128, 128, func(int, int) [4]uint8 { return [4]uint8{40, 160, 30, uint8(rng.IntN(4) / 3 * 255)} })
	for i, level := range convertedLevels(t, leaves)[:4] {
		if off := coverage(level) - coverage(leaves); max(off, -off) > 0.02 {
			t.Errorf("level %d covers %.3f, and the top %.3f", i, coverage(level), coverage(leaves))
		}
	}
	glass := painted(128, 128, func(int, int) [4]uint8 { return [4]uint8{40, 160, 30, uint8(rng.IntN(160))} })
	if got := coverage(convertedLevels(t, glass)[3]); got != 0 {
		t.Errorf("soft alpha with a mean of 80 has %.2f of its texels above half", got)
	}
}

func TestConvertToPNGKeepsStoredValues(t *testing.T) {
	deep := textures.Solid(3, 2, [4]uint16{1, 258, 65534, 0})
	img, err := imagefile.Decode("out.png", convertedFile(t, inputPNG(t, deep), "out.png"))
	if words, ok := img.(*textures.Words); err != nil || !ok || *words.At(2, 1) != *deep.At(2, 1) {
		t.Errorf("got %v, %v", img, err)
	}
}

func TestConvertKeepsEveryFaceOfAnHDRCubemap(t *testing.T) {
	var faces [][]*textures.Floats
	for face := range 6 {
		faces = append(faces, []*textures.Floats{textures.Solid(4, 4, [4]float32{0.5, float32(face % 2), 7, 1})})
	}
	cube, err := dds.Parse(convertedFile(t, inputFile(t, "sky.dds", dds.HalfFloat(faces...).Write), "out.dds", "--format", "rgba"))
	if err != nil || len(cube.Faces) != 6 {
		t.Fatalf("got %v, %v", cube, err)
	}
	for face := range cube.Faces {
		wantEverywhere(t, []*textures.Bytes{cube.Image(face, 2).(*textures.Bytes)}, [4]uint8{188, uint8(face % 2 * 255), 255, 255})
	}
}

func TestConvertFailsInOneLineAndLeavesNothing(t *testing.T) {
	good := inputPNG(t, textures.New[uint8](8, 8))
	stopped, stop := context.WithCancel(t.Context())
	stop()
	for _, c := range []struct {
		ctx                 context.Context
		input, output, flag string
		status              int
		says                string
	}{
		{t.Context(), "missing.png", "out.dds", "--no-mips", exitFailure, "missing.png"},
		{t.Context(), inputFile(t, "short.dds", safefile.Bytes([]byte("DDS |"))), "out.png", "--no-mips", exitFailure, "short.dds"},
		{t.Context(), good, "out.jpg", "--no-mips", exitUsage, "out.jpg"},
		{t.Context(), good, "out.png", "--format=dxt1", exitUsage, "dxt1"},
		{t.Context(), good, "out.dds", "--format=bc6h", exitUsage, "bc6h"},
		{t.Context(), good, "out.dds", "--quality=ultra", exitUsage, "ultra"},
		{stopped, good, "out.dds", "--no-mips", exitFailure, "stopped"},
		{stopped, good, "out.png", "--no-mips", exitFailure, "stopped"},
	} {
		var said strings.Builder
		dir := t.TempDir()
		status := Run(c.ctx, []string{"convert", c.input, "-o", filepath.Join(dir, c.output), c.flag}, &Terminal{Out: &said, Err: &said})
		left, _ := os.ReadDir(dir)
		if status != c.status || strings.Count(said.String(), "\n") != 1 || !strings.Contains(said.String(), c.says) || len(left) > 0 {
			t.Errorf("%s %s: status %d, said %q, left %v", c.output, c.flag, status, &said, left)
		}
	}
}
