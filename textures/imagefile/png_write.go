package imagefile

import (
	"bytes"
	"encoding/binary"
	"hash/adler32"
	"hash/crc32"
	"io"
	"sync"

	"github.com/klauspost/compress/flate"

	"patina/textures"
)

// EncodePNG writes Bytes as 8-bit RGBA, Words as 16-bit RGBA and a Grey16 as
// 16-bit grey, all without loss. Floats are clamped and written as Words.
// It uses all cores, and writes the same bytes however many there are.
func EncodePNG(w io.Writer, img textures.Image) error {
	header, readRow := pngSource(img)
	stride, height := int(header.Width)*header.texelBytes(), int(header.Height)
	const bandBytes = 1 << 19
	bandRows := bandBytes/stride + 1
	bands := make([]pngBand, (height+bandRows-1)/bandRows)
	textures.Parallel(len(bands), func(i int) {
		bands[i] = deflateBand(header, readRow, i*bandRows, min((i+1)*bandRows, height))
	})

	headerBytes, err := binary.Append(nil, binary.BigEndian, header)
	if err != nil {
		return err
	}
	const zlibHeader, finalBlock = "\x78\x01", "\x03\x00"
	pieces := [][]byte{[]byte(pngMagic), pngChunk("IHDR", headerBytes), pngChunk("IDAT", []byte(zlibHeader))}
	checksum := adler32.Checksum(nil)
	for _, band := range bands {
		pieces = append(pieces, band.chunk)
		checksum = joinAdler(checksum, band.checksum, band.length)
	}
	pieces = append(pieces, pngChunk("IDAT", binary.BigEndian.AppendUint32([]byte(finalBlock), checksum)), pngChunk("IEND", nil))
	for _, piece := range pieces {
		if _, err := w.Write(piece); err != nil {
			return err
		}
	}
	return nil
}

func pngSource(img textures.Image) (pngHeader, func(dst []byte, y int)) {
	width, height := img.Size()
	header := pngHeader{Width: uint32(width), Height: uint32(height), Depth: 16, ColorType: pngRGBA}
	switch img := img.(type) {
	case *textures.Bytes:
		header.Depth = 8
		return header, func(dst []byte, y int) { copy(dst, img.Row(y)) }
	case *textures.Grey16:
		header.ColorType = pngGrey
		return header, func(dst []byte, y int) { toBigEndian(dst, img.Row(y)) }
	}
	words := textures.Convert[uint16](img)
	return header, func(dst []byte, y int) { toBigEndian(dst, words.Row(y)) }
}

func toBigEndian(dst []byte, src []uint16) {
	for i, v := range src {
		binary.BigEndian.PutUint16(dst[2*i:], v)
	}
}

// pngBand is some rows deflated apart from the rest. It ends on a whole byte, so bands join into one stream.
type pngBand struct {
	chunk []byte
	// checksum and length describe the rows before deflation.
	checksum uint32
	length   int
}

// deflater keeps a band's working memory for the next one.
type deflater struct {
	// plain looks for no repeats, which makes it three times as quick.
	searching, plain   *flate.Writer
	filtered, deflated bytes.Buffer
}

var deflaters = sync.Pool{New: func() any {
	const level = 3                             // as quick on textures as 1 is, and a twentieth smaller
	searching, _ := flate.NewWriter(nil, level) // only a bad level fails
	plain, _ := flate.NewWriter(nil, flate.HuffmanOnly)
	return &deflater{searching: searching, plain: plain}
}}

func (d *deflater) deflate(with *flate.Writer, data []byte) []byte {
	d.deflated.Reset()
	with.Reset(&d.deflated)
	// Writing to memory cannot fail.
	_, _ = with.Write(data)
	_ = with.Flush()
	return d.deflated.Bytes()
}

// writerFor tries both on a sample. In grain, which is slowest to search, there is nothing to find.
func (d *deflater) writerFor(data []byte) *flate.Writer {
	sample := data[len(data)/2:]
	sample = sample[:min(len(sample), 1<<15)]
	if plain := len(d.deflate(d.plain, sample)); 19*plain < 20*len(d.deflate(d.searching, sample)) {
		return d.plain
	}
	return d.searching
}

func deflateBand(h pngHeader, readRow func(dst []byte, y int), top, bottom int) pngBand {
	d := deflaters.Get().(*deflater)
	defer deflaters.Put(d)
	d.filtered.Reset()

	step := h.texelBytes()
	stride := int(h.Width) * step
	row, above, differences := make([]byte, step+stride+spare), make([]byte, step+stride+spare), make([]byte, stride+spare)
	if top > 0 {
		readRow(above[step:], top-1)
	}
	for y := top; y < bottom; y++ {
		readRow(row[step:], y)
		d.filtered.WriteByte(filterRow(differences, row, above, step))
		d.filtered.Write(differences[:stride])
		row, above = above, row
	}
	filtered := d.filtered.Bytes()
	return pngBand{pngChunk("IDAT", d.deflate(d.writerFor(filtered), filtered)), adler32.Checksum(filtered), len(filtered)}
}

func pngChunk(name string, contents []byte) []byte {
	chunk := binary.BigEndian.AppendUint32(make([]byte, 0, len(contents)+12), uint32(len(contents)))
	chunk = append(append(chunk, name...), contents...)
	return binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:]))
}

// joinAdler returns the Adler-32 of two runs of bytes together, from that of each and the second's length.
func joinAdler(first, second uint32, length int) uint32 {
	const modulus = 65521
	carried := uint64(first&0xffff) + modulus - 1
	low := (carried + uint64(second&0xffff)) % modulus
	high := (uint64(first>>16) + uint64(second>>16) + carried*uint64(length)) % modulus
	return uint32(high<<16 | low)
}
