package dds

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/rand/v2"
	"reflect"
	"testing"

	"patina/textures"
	"patina/textures/dxt"
	"patina/textures/mips"
)

func noise(width, height int) *textures.Bytes {
	img := textures.New[uint8](width, height)
	_, _ = rand.NewChaCha8([32]byte{}).Read(img.Pix)
	return img
}

func compressed(t *testing.T, img *textures.Bytes, f dxt.Format) *Texture {
	texture, err := Compress(t.Context(), mips.Chain(img, mips.Rules{}), dxt.Options{Format: f}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return texture
}

func written(t *testing.T, texture *Texture) []byte {
	var file bytes.Buffer
	if err := texture.Write(&file); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func parsed(t *testing.T, file []byte) *Texture {
	t.Helper()
	texture, err := Parse(file)
	if err != nil {
		t.Fatal(err)
	}
	return texture
}

// handMade is a file of one level, with a DX10 header if format is not 0.
func handMade(width, height uint32, pixels pixelFormat, format uint32, data []byte) []byte {
	h := header{Magic: [4]byte([]byte(Magic)), Size: 124, Flags: flagsRequired, Width: width, Height: height, Pixels: pixels}
	h.Pixels.Size = 32
	if format != 0 {
		h.Pixels.Flags = pixelsFourCC
		h.Pixels.FourCC = [4]byte([]byte("DX10"))
	}
	file, _ := binary.Append(nil, binary.LittleEndian, h)
	if format != 0 {
		file, _ = binary.Append(file, binary.LittleEndian, extension{Format: format, Dimension: 3, ArraySize: 1})
	}
	return append(file, data...)
}

func samples(t *testing.T) []*Texture {
	chain := mips.Chain(noise(8, 8), mips.Rules{})
	sky := []*textures.Floats{textures.Convert[float32](chain[0]), textures.Convert[float32](chain[1])}
	list := []*Texture{
		Uncompressed(chain[:1]),
		Uncompressed(chain, chain, chain, chain, chain, chain),
		HalfFloat(sky, sky, sky, sky, sky, sky),
	}
	for _, f := range []dxt.Format{dxt.DXT1, dxt.DXT3, dxt.DXT5, dxt.BC4, dxt.BC5} {
		list = append(list, compressed(t, noise(21, 6), f))
	}
	return list
}

func TestWhatIsWrittenReadsBack(t *testing.T) {
	for _, texture := range samples(t) {
		file := written(t, texture)
		if !reflect.DeepEqual(parsed(t, file), texture) || bytes.Contains(file[:128], []byte("DX10")) {
			t.Errorf("%v with %d faces changed, or has a DX10 header", texture.Format, len(texture.Faces))
		}
	}
	if img := noise(7, 5); !reflect.DeepEqual(Uncompressed([]*textures.Bytes{img}).Image(0, 0), img) {
		t.Error("uncompressed texels changed")
	}
}

func TestOneLevelHasNoMipFlagOrCount(t *testing.T) {
	if h, err := compressed(t, noise(1, 1), dxt.DXT1).header(); err != nil || h.Flags&flagLevels != 0 || h.Levels != 0 {
		t.Errorf("got %+v, %v", h, err)
	}
}

func TestShortChainsAndMissingFlagsOpen(t *testing.T) {
	const flagsAt, pitchAt, levelsAt = 8, 20, 28
	for name, c := range map[string]struct {
		spoil  func(file []byte) []byte
		levels int
	}{
		"a short chain":           {func(f []byte) []byte { f[levelsAt] = 2; return f[:128+128+32] }, 2},
		"fewer levels than said":  {func(f []byte) []byte { return f[:128+128+32+5] }, 2},
		"more levels than can be": {func(f []byte) []byte { f[levelsAt+3] = 0xff; return append(f, make([]byte, 99)...) }, 5},
		"no flags or size":        {func(f []byte) []byte { clear(f[flagsAt:][:4]); clear(f[pitchAt:][:4]); return f }, 5},
	} {
		want := compressed(t, noise(16, 16), dxt.DXT1)
		if got := parsed(t, c.spoil(written(t, want))); !reflect.DeepEqual(got.Faces[0], want.Faces[0][:c.levels]) {
			t.Errorf("%s: got %d levels, want %d", name, got.Levels(), c.levels)
		}
	}
}

func TestUncompressedLayouts(t *testing.T) {
	rgb := func(flags, bits uint32, masks ...uint32) (p pixelFormat) {
		p.Flags, p.Bits = flags, bits
		copy(p.Masks[:], masks)
		return p
	}
	for _, c := range []struct {
		name   string
		pixels pixelFormat
		dxgi   uint32
		data   string
		want   textures.Color
	}{
		{"rgb", rgb(pixelsRGB, 24, 0xff0000, 0xff00, 0xff), 0, "\x33\x00\xff", textures.Color{1, 0, 0.2, 1}},
		{"rgb", rgb(pixelsRGB, 32, 0xff, 0xff00, 0xff0000, 0xff000000), 0, "\x33\x00\xff\x00", textures.Color{0.2, 0, 1, 1}},
		{"rgb", rgb(pixelsRGB, 16, 0xf800, 0x7e0, 0x1f), 0, "\xe0\x07", textures.Color{0, 1, 0, 1}},
		{"ra", rgb(pixelsLuminance|pixelsHaveAlpha, 16, 0xff, 0, 0, 0xff00), 0, "\x33\x66", textures.Color{0.2, 0.2, 0.2, 0.4}},
		{"r16", rgb(pixelsLuminance, 16, 0xffff), 0, "\x01\x00", textures.Color{1.0 / 65535, 1.0 / 65535, 1.0 / 65535, 1}},
		{"a", rgb(pixelsOnlyAlpha, 8, 0, 0, 0, 0xff), 0, "\x33", textures.Color{0, 0, 0, 0.2}},
		{"rgba10", pixelFormat{}, 24, "\xff\x03\x00\xc0", textures.Color{1, 0, 0, 1}},
		{"rg16f", pixelFormat{}, 34, "\x00\x3c\x00\xc5", textures.Color{1, -5, 0, 1}},
		{"rgb11f", pixelFormat{}, 26, "\xc0\x03\x20\x70", textures.Color{1, 2, 0.5, 1}},
		{"r32f", pixelFormat{}, 41, "\x00\x00\xc8\x42", textures.Color{100, 100, 100, 1}},
	} {
		texture := parsed(t, handMade(1, 1, c.pixels, c.dxgi, []byte(c.data)))
		got := make([]textures.Color, 1)
		texture.Image(0, 0).ReadRow(got, 0, 0)
		for i, want := range c.want {
			if math.Abs(float64(got[0][i]-want)) > 1e-6 || texture.Format.String() != c.name {
				t.Errorf("%s: got %v as %v, want %v", c.name, got[0], texture.Format, c.want)
			}
		}
	}
}

func TestHalves(t *testing.T) {
	for h := range uint16(0x7c00) {
		if toHalf(fromHalf(h)) != h || toHalf(-fromHalf(h)) != h|0x8000 {
			t.Fatalf("%#x changed", h)
		}
	}
	for v, want := range map[float32]float32{1.0004: 1, 1.0006: 1 + 1.0/1024, 1e9: maxHalf, float32(math.NaN()): 0} {
		if got := fromHalf(toHalf(v)); got != want {
			t.Errorf("%v became %v, want %v", v, got, want)
		}
	}
}

func TestSizesAreCheckedAgainstTheData(t *testing.T) {
	for _, side := range []uint32{0, 5, textures.MaxSide, textures.MaxSide + 1, math.MaxUint32} {
		if _, err := Parse(handMade(side, side, pixelFormat{}, 71, make([]byte, 31))); err == nil {
			t.Errorf("a side of %d passed", side)
		}
	}
}

func TestDamagedFilesDecodeOrAreRefused(t *testing.T) {
	files := [][]byte{handMade(8, 8, pixelFormat{}, 98, noise(16, 16).Pix)}
	for _, texture := range samples(t) {
		files = append(files, written(t, texture))
	}
	rng := rand.New(rand.NewPCG(1, 2))
	for range 20000 {
		file := bytes.Clone(files[rng.IntN(len(files))])
		for range 1 + rng.IntN(6) {
			file[rng.IntN(148)] = uint8(rng.Int()) >> rng.IntN(8)
		}
		file = file[:min(len(file), rng.IntN(4*len(file)))]
		texture, err := Parse(file)
		if err != nil {
			continue
		}
		for level := range texture.Levels() {
			if width, height := texture.Image(len(texture.Faces)-1, level).Size(); width*height > 2*len(file) {
				t.Fatalf("%d bytes made %d×%d texels", len(file), width, height)
			}
		}
	}
}
