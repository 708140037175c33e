package imagefile

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"patina/textures"
	"patina/textures/program"
)

func need(t *testing.T, name string) {
	if _, err := exec.LookPath(name); err != nil {
		t.Skip(name, "is not installed")
	}
}

// gradient is smooth enough for lossy formats, and has colour under alpha 0.
func gradient() *textures.Bytes {
	return byRows(37, 21, func(dst []uint8, y int) {
		for x := range 37 {
			copy(dst[4*x:], []uint8{uint8(20 + 5*x), uint8(230 - 9*y), uint8(40 + 2*x + 3*y), uint8(7 * x)})
		}
	})
}

// converted has another program save the gradient. Its command reads in.png, and its last word is the file written.
func converted(t *testing.T, command string) (name string, data []byte) {
	words := strings.Fields(command)
	dir := t.TempDir()
	need(t, words[0])
	if err := os.WriteFile(filepath.Join(dir, "in.png"), encoded(t, gradient()), 0o600); err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command(words[0], words[1:]...)
	cmd.Dir = dir
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	name = words[len(words)-1]
	data, err := os.ReadFile(filepath.Join(dir, name[strings.Index(name, ":")+1:]))
	if err != nil {
		t.Fatal(err)
	}
	return name, data
}

func TestReadsWhatOtherProgramsWrite(t *testing.T) {
	const rgba, rgb = 4, 3
	for _, c := range []struct {
		command    string
		components int
		tolerance  float64
		external   bool
	}{
		{"convert in.png out.bmp", rgba, 0, false},
		{"convert in.png -alpha off BMP3:out.bmp", rgb, 0, false},
		{"convert in.png -alpha off +dither -colors 255 -compress RLE BMP3:out.bmp", rgb, 16, false},
		{"convert in.png -orient top-left out.tga", rgba, 0, false},
		{"convert in.png -orient top-left -alpha off -compress RLE out.tga", rgb, 0, false},
		{"convert in.png -compress LZW out.tif", rgba, 0, false},
		{"convert in.png -depth 16 -compress Zip out.tif", rgba, 0, false},
		{"convert in.png -interlace PNG PNG32:out.png", rgba, 0, false},
		{"convert in.png -set gamma 0.7 PNG64:out.png", rgba, 0, false},
		{"convert in.png -alpha off PNG48:out.png", rgb, 0, false},
		{"convert in.png -alpha off -define webp:lossless=true out.webp", rgb, 0, false},
		{"convert in.png -alpha off -quality 99 out.webp", rgb, 9, false},
		{"convert in.png -alpha off -quality 99 -sampling-factor 2x2 out.jpg", rgb, 8, false},
		{"convert in.png -alpha off -quality 99 -sampling-factor 2x1 out.jpg", rgb, 6, false},
		{"convert in.png -alpha off -quality 99 -sampling-factor 1x2 out.jpg", rgb, 9, false},
		{"convert in.png -define dds:compression=none out.dds", rgba, 0, false},
		{"convert in.png out.psd", rgba, 0, false},
		{"convert in.png -alpha off -depth 16 -compress None out.psd", rgb, 0, false},
		{"oiiotool --no-autopremult in.png --ch R,G,B -o out.hdr", rgb, 1, false},
		{"oiiotool --no-autopremult in.png -d half -o out.exr", rgba, 0.2, true},
		{"oiiotool --no-autopremult in.png --ch R,G,B -d float -o out.tif", rgb, 0, true},
		{"convert in.png -alpha off -interlace Plane out.tif", rgb, 0, true},
		{"convert in.png -define tiff:alpha=unspecified out.tif", rgba, 0, true},
		{"convert in.png -alpha off -define bmp:subtype=RGB565 out.bmp", rgb, 9, true},
		{"convert in.png -alpha off -colorspace CMYK -compress RLE out.psd", rgb, 2, true},
		{"convert in.png -alpha off -colorspace CMYK out.psd", rgb, 2, true},
	} {
		t.Run(c.command, func(t *testing.T) {
			t.Parallel()
			if c.external {
				need(t, "oiiotool")
			}
			img, err := Decode(converted(t, c.command))
			if err != nil {
				t.Fatal(err)
			}
			got := textures.Convert[float32](img)
			for i, want := range gradient().Pix {
				if i%4 >= c.components {
					want = 255
				}
				if math.Abs(float64(got.Pix[i])*255-float64(want)) > c.tolerance+0.01 {
					t.Fatalf("component %d of texel %d is %g, want %d", i%4, i/4, got.Pix[i]*255, want)
				}
			}
		})
	}
}

func TestSaysHowToInstallOiiotool(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	_, err := Decode("sky.exr", []byte("v/1\x01 and so on"))
	if err == nil || !strings.HasPrefix(err.Error(), "sky.exr: ") || !strings.Contains(err.Error(), program.Advice("oiiotool")) {
		t.Errorf("got %v", err)
	}
}

func tga(h tgaHeader, body ...byte) []byte {
	data, _ := binary.Append(nil, binary.LittleEndian, h)
	return append(data, body...)
}

var (
	indexedTGA = tga(tgaHeader{
		Type: tgaIndexed | tgaRunLength, Width: 2, Height: 2, Bits: 8,
		HasPalette: 1, PaletteFirst: 5, PaletteCount: 2, PaletteBits: 24,
	}, 1, 2, 3, 4, 5, 6, 0x82, 5, 0, 6)
	runLengthHDR = []byte("#?RADIANCE\r\nFORMAT=32-bit_rle_rgbe\r\n\r\n-Y 1 +X 8\r\n" +
		"\x02\x02\x00\x08\x88\x80\x88\x40\x02\x20\x00\x86\x00\x88\x81")
	// Black at a fifth opacity over white, packed, with a layer section that is only its count.
	mattedPSD = []byte("8BPS\x00\x01\x00\x00\x00\x00\x00\x00\x00\x02\x00\x00\x00\x01\x00\x00\x00\x02\x00\x08\x00\x01" +
		"\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x06\x00\x00\x00\x02\xff\xff\x00\x01\x00\x02\x00\x03\xff\xcc\x01\x33\x33")
	// Three by two, with a jump, a run too long for its row, and three plain texels on top.
	runLengthBMP = []byte("BM\x00\x00\x00\x00\x00\x00\x00\x00\x3e\x00\x00\x00" +
		"\x28\x00\x00\x00\x03\x00\x00\x00\x02\x00\x00\x00\x01\x00\x08\x00\x01\x00\x00\x00" +
		strings.Repeat("\x00", 12) + "\x02\x00\x00\x00\x00\x00\x00\x00" + "\x00\x00\x00\x00\x00\x00\xff\x00" +
		"\x00\x02\x01\x00\x09\x00\x00\x00\x00\x03\x01\x00\x00\x00\x00\x01")
	flatHDR = []byte("#?RGBE\n\n+Y 2 +X 2\n\x00\x00\x00\x00\x01\x01\x01\x01\x80\x40\x20\x81\x01\x01\x01\x01")
)

func TestRareLayoutsReadRight(t *testing.T) {
	mirroredTGA := tga(tgaHeader{Type: tgaTrueColor, Width: 2, Height: 1, Bits: 16, Descriptor: tgaRightToLeft}, 0, 0, 0, 0x7c)
	paddedTGA := tga(tgaHeader{Type: tgaTrueColor, Width: 1, Height: 1, Bits: 32}, 255, 0, 0, 0)
	clearTGA := tga(tgaHeader{Type: tgaTrueColor, Width: 1, Height: 1, Bits: 32, Descriptor: 8}, 255, 0, 0, 0)
	for name, c := range map[string]struct {
		data    []byte
		topLeft textures.Color
	}{
		"indexed, bottom up":   {indexedTGA, textures.Color{3.0 / 255, 2.0 / 255, 1.0 / 255, 1}},
		"16 bits, mirrored":    {mirroredTGA, textures.Color{1, 0, 0, 1}},
		"padding for an alpha": {paddedTGA, textures.Color{0, 0, 1, 1}},
		"a declared alpha 0":   {clearTGA, textures.Color{0, 0, 1, 0}},
		"a transparent PSD":    {mattedPSD, textures.Color{0, 0, 0, 0.2}},
		"a run-length BMP":     {runLengthBMP, textures.Color{1, 0, 0, 1}},
		"HDR with CRLF":        {runLengthHDR, textures.Color{1, 0.5, 0.25, 1}},
		"old HDR, bottom up":   {flatHDR, textures.Color{1, 0.5, 0.25, 1}},
	} {
		img, err := Decode(name, c.data)
		if err != nil {
			t.Fatal(err)
		}
		want := *textures.Convert[uint16](textures.Solid(1, 1, [4]float32(c.topLeft))).At(0, 0)
		if got := *textures.Convert[uint16](img).At(0, 0); got != want {
			t.Errorf("%s: got %v, want %v", name, got, c.topLeft)
		}
	}
}

func TestSizesPastTheLimitAreRefusedFromTheHeader(t *testing.T) {
	header, _ := binary.Append(nil, binary.BigEndian, pngHeader{Width: 20000, Height: 20000, Depth: 8, ColorType: pngRGBA})
	for name, data := range map[string][]byte{
		"a.png": slices.Concat([]byte(pngMagic), pngChunk("IHDR", header)),
		"a.tga": tga(tgaHeader{Type: tgaTrueColor, Width: 20000, Height: 20000, Bits: 32}),
		"a.hdr": []byte("#?RADIANCE\n\n-Y 20000 +X 20000\n"),
	} {
		if _, err := Decode(name, data); err == nil || !strings.HasPrefix(err.Error(), name+": 20000×20000") {
			t.Errorf("got %v", err)
		}
	}
}

func parserSeeds(tb testing.TB) [][]byte {
	return [][]byte{
		encoded(tb, gradient()), encoded(tb, textures.NewGrey16(3, 2)),
		indexedTGA, runLengthHDR, flatHDR, mattedPSD, runLengthBMP,
	}
}

// decodeAnything fails on a panic, an image that belies its header, or an error that is not one named line.
func decodeAnything(t *testing.T, data []byte) {
	img, err := Decode("bad", data)
	if err != nil {
		if !strings.HasPrefix(err.Error(), "bad: ") || strings.Contains(err.Error(), "\n") {
			t.Fatalf("%q gave %q", data, err)
		}
		return
	}
	info, _ := Describe("bad", data)
	if width, height := img.Size(); width != info.Width || height != info.Height {
		t.Fatalf("%q is %d×%d, but described as %v", data, width, height, info)
	}
}

// withChecksums mends a damaged PNG's checksums, so that the damage reaches the decoder.
func withChecksums(data []byte) []byte {
	rest, isPNG := bytes.CutPrefix(data, []byte(pngMagic))
	for isPNG && len(rest) >= 12 && int(binary.BigEndian.Uint32(rest)) <= len(rest)-12 {
		rest = rest[copy(rest, pngChunk(string(rest[4:8]), rest[8:8+binary.BigEndian.Uint32(rest)])):]
	}
	return data
}

func TestDamagedFilesGiveOneLine(t *testing.T) {
	t.Setenv("PATH", "") // it is our parsers that are on trial, not oiiotool's
	random := rand.New(rand.NewPCG(1, 2))
	for _, seed := range parserSeeds(t) {
		for length := range seed {
			decodeAnything(t, seed[:length])
		}
		for range 2000 {
			data := slices.Clone(seed)
			for range 1 + random.IntN(3) {
				data[random.IntN(len(data))] = byte(random.Uint32() >> (24 + random.IntN(8)))
			}
			decodeAnything(t, withChecksums(data))
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Setenv("PATH", "")
	for _, seed := range parserSeeds(f) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, data []byte) { decodeAnything(t, withChecksums(slices.Clone(data))) })
}
