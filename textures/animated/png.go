package animated

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"io"
	"iter"

	"patina/textures/imagefile"
)

const pngMagic = "\x89PNG\r\n\x1a\n"

// frameControl is an fcTL chunk. Its zero operations put each frame in place of the last.
type frameControl struct {
	Sequence, Width, Height, X, Y    uint32
	DelayNumerator, DelayDenominator uint16
	Dispose, Blend                   uint8
}

// EncodePNG writes an APNG, as the third edition of the PNG specification has it. A
// program that knows only still PNGs shows the first frame.
func EncodePNG(w io.Writer, frames []Frame) error {
	var sequence uint32
	next := func() uint32 {
		sequence++
		return sequence - 1
	}
	out := bytes.NewBufferString(pngMagic)
	for i, frame := range frames {
		var still bytes.Buffer
		if err := imagefile.EncodePNG(&still, frame.Image); err != nil {
			return err
		}
		for kind, data := range chunksOf(still.Bytes()) {
			switch {
			case kind == "IHDR":
				if i == 0 {
					writeChunk(out, kind, data)
					writeChunk(out, "acTL", [2]uint32{uint32(len(frames)), 0})
				}
				writeChunk(out, "fcTL", frameControl{
					Sequence: next(), Width: uint32(frame.Image.Width), Height: uint32(frame.Image.Height),
					DelayNumerator: uint16(frame.Delay.Milliseconds()), DelayDenominator: 1000,
				})
			case kind == "IDAT" && i == 0:
				writeChunk(out, kind, data)
			case kind == "IDAT":
				writeChunk(out, "fdAT", append(binary.BigEndian.AppendUint32(nil, next()), data...))
			}
		}
		if _, err := out.WriteTo(w); err != nil {
			return err
		}
	}
	writeChunk(out, "IEND", []byte{})
	_, err := out.WriteTo(w)
	return err
}

// chunksOf trusts its file, which Patina has just written.
func chunksOf(file []byte) iter.Seq2[string, []byte] {
	return func(yield func(string, []byte) bool) {
		for rest := file[len(pngMagic):]; len(rest) > 0; {
			end := 8 + binary.BigEndian.Uint32(rest)
			if !yield(string(rest[4:8]), rest[8:end]) {
				return
			}
			rest = rest[end+4:]
		}
	}
}

func writeChunk(out *bytes.Buffer, kind string, content any) {
	body, _ := binary.Append([]byte(kind), binary.BigEndian, content) // each content has a fixed size
	out.Write(binary.BigEndian.AppendUint32(nil, uint32(len(body)-len(kind))))
	out.Write(body)
	out.Write(binary.BigEndian.AppendUint32(nil, crc32.ChecksumIEEE(body)))
}
