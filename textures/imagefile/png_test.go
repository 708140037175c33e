package imagefile

import (
	"bytes"
	"encoding/binary"
	"image/png"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"testing"

	"github.com/klauspost/compress/zlib"
	"pgregory.net/rapid"

	"patina/textures"
)

func encoded(tb testing.TB, img textures.Image) []byte {
	var file bytes.Buffer
	if err := EncodePNG(&file, img); err != nil {
		tb.Fatal(err)
	}
	return file.Bytes()
}

func speckled(width, height int) *textures.Words {
	img := textures.New[uint16](width, height)
	random := rand.New(rand.NewPCG(1, 2))
	for i := range img.Pix {
		img.Pix[i] = uint16(i%4*20000 + i/4%width*90 + random.IntN(1+i/4/width%7*500))
	}
	return img
}

func TestPNGsAreLosslessAndTheSameOnAnyCoreCount(t *testing.T) {
	readers := map[string]func([]byte) (textures.Image, error){"ours": decodePNG, "image/png": anyPNGFormat.decode}
	for _, size := range [][2]int{{1, 1}, {5, 3}, {701, 420}} {
		words := speckled(size[0], size[1])
		grey := &textures.Grey16{Width: size[0], Height: size[1], Pix: words.Pix[:size[0]*size[1]]}
		for _, img := range []textures.Image{words, textures.Convert[uint8](words), grey} {
			file := encoded(t, img)
			for reader, decode := range readers {
				if got, err := decode(file); err != nil || !reflect.DeepEqual(got, img) {
					t.Errorf("%T of %v came back changed from %s (%v)", img, size, reader, err)
				}
			}
			cores := runtime.GOMAXPROCS(5)
			if !bytes.Equal(file, encoded(t, img)) {
				t.Errorf("%T of %v depends on the core count", img, size)
			}
			runtime.GOMAXPROCS(cores)
		}
	}
}

// pngOf wraps rows that are already filtered.
func pngOf(h pngHeader, rows []byte, extraChunks ...byte) []byte {
	var stream bytes.Buffer
	deflater := zlib.NewWriter(&stream)
	_, _ = deflater.Write(rows)
	_ = deflater.Close()
	header, _ := binary.Append(nil, binary.BigEndian, h)
	return slices.Concat([]byte(pngMagic), pngChunk("IHDR", header), extraChunks, pngChunk("IDAT", stream.Bytes()), pngChunk("IEND", nil))
}

func TestEveryFilterReadsAsInTheStandardLibrary(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		h := pngHeader{
			Width: rapid.Uint32Range(1, 300).Draw(t, "width"), Height: rapid.Uint32Range(1, 300).Draw(t, "height"),
			Depth:     rapid.SampledFrom([]uint8{8, 16}).Draw(t, "depth"),
			ColorType: rapid.SampledFrom([]uint8{pngGrey, pngRGB, pngRGBA}).Draw(t, "type"),
		}
		stride := 1 + int(h.Width)*h.texelBytes()
		rows := make([]byte, stride*int(h.Height))
		_, _ = rand.NewChaCha8([32]byte{rapid.Byte().Draw(t, "seed")}).Read(rows)
		for i := 0; i < len(rows); i += stride {
			rows[i] %= filterPaeth + 1
		}
		got, err := Decode("a.png", pngOf(h, rows))
		want, _ := anyPNGFormat.decode(pngOf(h, rows))
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("differs (%v)", err)
		}
	})
}

func TestPaethAssemblyMatchesItsDefinition(t *testing.T) {
	const size = 24 * 1000
	rows := make([]byte, 4*(size+spare))
	_, _ = rand.NewChaCha8([32]byte{}).Read(rows)
	row := slices.Collect(slices.Chunk(rows, size+spare))
	for _, step := range []int{1, 2, 3, 4, 6, 8} {
		unfilterPaeth(row[0], row[2], row[3], size, step)
		plainUnfilterPaeth(row[1], row[2], row[3], size, step)
		if !bytes.Equal(row[0][:size], row[1][:size]) {
			t.Errorf("differs at %d bytes a texel", step)
		}
	}
}

func TestGammaChunksAreIgnored(t *testing.T) {
	chunks := slices.Concat(pngChunk("gAMA", binary.BigEndian.AppendUint32(nil, 100000)), pngChunk("sRGB", []byte{0}))
	file := pngOf(pngHeader{Width: 1, Height: 1, Depth: 8, ColorType: pngRGB}, []byte{0, 127, 127, 255}, chunks...)
	img, err := Decode("normal.png", file)
	if want := textures.Solid(1, 1, [4]uint8{127, 127, 255, 255}); err != nil || !reflect.DeepEqual(img, want) {
		t.Errorf("got %v, %v", img, err)
	}
}

// BenchmarkPNG reads and writes the corpus's texture maps, beside the standard library.
func BenchmarkPNG(b *testing.B) {
	paths, _ := filepath.Glob(filepath.Join(corpus(b), "dxt-corpus", "*.png"))
	run := func(name string, prepare func(file []byte) func(w io.Writer) error) {
		b.Run(name, func(b *testing.B) {
			var jobs []func(io.Writer) error
			for _, path := range paths {
				file, err := os.ReadFile(path)
				if err != nil {
					b.Fatal(err)
				}
				jobs = append(jobs, prepare(file))
			}
			var out bytes.Buffer
			for b.Loop() {
				out.Reset()
				for _, job := range jobs {
					if err := job(&out); err != nil {
						b.Fatal(err)
					}
				}
			}
			b.ReportMetric(float64(out.Len())/1e6, "MB-written")
		})
	}
	run("read", func(file []byte) func(io.Writer) error {
		return func(io.Writer) error { _, err := Decode("", file); return err }
	})
	run("read-standard", func(file []byte) func(io.Writer) error {
		return func(io.Writer) error { _, err := png.Decode(bytes.NewReader(file)); return err }
	})
	run("write", func(file []byte) func(io.Writer) error {
		img, _ := Decode("", file)
		return func(w io.Writer) error { return EncodePNG(w, img) }
	})
	run("write-standard", func(file []byte) func(io.Writer) error {
		img, _ := png.Decode(bytes.NewReader(file))
		return func(w io.Writer) error { return png.Encode(w, img) }
	})
}
