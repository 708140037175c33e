package inflate

import (
	"bytes"
	"compress/flate"
	"io"
	"math/rand/v2"
	"slices"
	"testing"
)

// varied has runs, repeats near and far, and bytes skewed enough to need the longest codes.
func varied(random *rand.Rand, size int) []byte {
	data := []byte{0}
	for len(data) < size {
		back := 1 + random.IntN(min(len(data), 1<<random.IntN(17)))
		for range random.IntN(1 << random.IntN(10)) {
			data = append(data, data[len(data)-back])
		}
		for range random.IntN(200) {
			data = append(data, byte(random.ExpFloat64()*3))
		}
	}
	return data[:size]
}

func deflated(data []byte, level int) []byte {
	var stream bytes.Buffer
	w, _ := flate.NewWriter(&stream, level)
	_, _ = w.Write(data[:len(data)/3])
	_ = w.Flush()
	_, _ = w.Write(data[len(data)/3:])
	_ = w.Close()
	return stream.Bytes()
}

func TestExpandsEveryKindOfBlock(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, size := range []int{0, 1, 40, 5000, 600_000} {
		for _, data := range [][]byte{varied(random, size), make([]byte, size)} {
			for _, level := range []int{flate.HuffmanOnly, flate.NoCompression, flate.BestSpeed, flate.DefaultCompression} {
				if got, err := io.ReadAll(NewReader(deflated(data, level))); err != nil || !bytes.Equal(got, data) {
					t.Errorf("%d bytes at level %d came back as %d others (%v)", size, level, len(got), err)
				}
			}
		}
	}
}

// agree allows us to accept more, since a code with gaps in it does no harm until one is used.
func agree(t *testing.T, stream []byte) {
	got, err := io.ReadAll(NewReader(stream))
	want, standardErr := io.ReadAll(flate.NewReader(bytes.NewReader(stream)))
	if standardErr == nil && (err != nil || !bytes.Equal(got, want)) {
		t.Fatalf("%x gave %v, or other bytes than compress/flate", stream, err)
	}
}

func TestDamagedStreams(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, level := range []int{flate.NoCompression, flate.DefaultCompression} {
		whole := deflated(varied(random, 900), level)
		for length := range whole {
			if _, err := io.ReadAll(NewReader(whole[:length])); err == nil {
				t.Fatalf("the first %d of %d bytes passed for a stream", length, len(whole))
			}
		}
		for range 3000 {
			stream := slices.Clone(whole)
			stream[random.IntN(len(stream))] ^= 1 << random.IntN(8)
			agree(t, stream)
		}
	}
}

func FuzzReader(f *testing.F) {
	f.Add(deflated(varied(rand.New(rand.NewPCG(5, 6)), 900), flate.DefaultCompression))
	f.Fuzz(agree)
}
