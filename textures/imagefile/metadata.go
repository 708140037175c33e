package imagefile

import (
	"bytes"
	"encoding/binary"
	"slices"

	"patina/textures/dds"
)

// WithoutMetadata returns an image file that decodes to the same texels, but says nothing of who made it,
// where or with what. It is nil for a format that it cannot clean, whose texels should be encoded anew.
func WithoutMetadata(file []byte) []byte {
	switch starts := func(magic string) bool { return bytes.HasPrefix(file, []byte(magic)) }; {
	case starts(pngMagic):
		return barePNG(file)
	case starts("\xff\xd8\xff"):
		return bareJPEG(file)
	case starts("#?"):
		return bareHDR(file)
	case starts("v/1\x01"):
		return bareEXR(file)
	case starts(dds.Magic):
		return file
	}
	return nil
}

func barePNG(file []byte) []byte {
	const framing = 12 // a chunk's length, name and checksum
	bare := append(make([]byte, 0, len(file)), pngMagic...)
	for rest := file[len(pngMagic):]; len(rest) >= framing; {
		size := framing + int(binary.BigEndian.Uint32(rest))
		if size > len(rest) {
			break
		}
		name := string(rest[4:8])
		if slices.Contains([]string{"IHDR", "PLTE", "tRNS", "IDAT", "IEND"}, name) {
			bare = append(bare, rest[:size]...)
		}
		if name == "IEND" {
			return bare
		}
		rest = rest[size:]
	}
	return nil
}

func bareJPEG(file []byte) []byte {
	const startOfScan, endOfImage, jfif, adobe, lastApplication, comment = 0xda, 0xd9, 0xe0, 0xee, 0xef, 0xfe
	bare := append(make([]byte, 0, len(file)), file[:2]...)
	for rest := file[2:]; len(rest) >= 2 && rest[0] == 0xff; {
		marker := rest[1]
		if marker == endOfImage {
			return append(bare, rest[:2]...) // phones put more pictures after this
		}
		if len(rest) < 4 {
			break
		}
		size := 2 + int(binary.BigEndian.Uint16(rest[2:]))
		if size > len(rest) {
			break
		}
		if marker == startOfScan {
			size += scanLength(rest[size:])
		}
		// These two say how the colours are stored. A longer JFIF segment holds a thumbnail.
		isNeeded := marker == jfif && size <= 18 || marker == adobe
		if isNote := marker >= jfif && marker <= lastApplication || marker == comment; !isNote || isNeeded {
			bare = append(bare, rest[:size]...)
		}
		rest = rest[size:]
	}
	return nil
}

// scanLength finds the first marker that is neither an escaped 0xff nor a restart.
func scanLength(data []byte) int {
	for at := 0; ; at++ {
		next := bytes.IndexByte(data[at:], 0xff)
		if next < 0 || at+next+1 == len(data) {
			return len(data)
		}
		at += next
		if marker := data[at+1]; marker != 0 && marker != 0xff && marker&^7 != 0xd0 {
			return at
		}
	}
}

func bareHDR(file []byte) (bare []byte) {
	header, rest, found := bytes.Cut(file, []byte("\n\n"))
	if !found {
		return nil
	}
	for line := range bytes.SplitSeq(header, []byte("\n")) {
		if bare == nil || bytes.HasPrefix(line, []byte("FORMAT=")) || bytes.HasPrefix(line, []byte("EXPOSURE=")) {
			bare = append(append(bare, line...), '\n')
		}
	}
	return append(append(bare, '\n'), rest...)
}

// bareEXR blanks the header's text, preview and place on the globe where they stand, since the file holds offsets past them.
func bareEXR(file []byte) []byte {
	bare := slices.Clone(file)
	for rest := bare[min(8, len(bare)):]; len(rest) > 0 && rest[0] != 0; {
		name, afterName, _ := bytes.Cut(rest, []byte{0})
		kind, afterKind, _ := bytes.Cut(afterName, []byte{0})
		if len(afterKind) < 4 || int(binary.LittleEndian.Uint32(afterKind)) > len(afterKind)-4 {
			return nil
		}
		value := afterKind[4:][:binary.LittleEndian.Uint32(afterKind)]
		rest = afterKind[4+len(value):]
		switch {
		case string(kind) == "string" && !slices.Contains([]string{"name", "type", "view"}, string(name)):
			copy(value, bytes.Repeat([]byte(" "), len(value)))
		case string(kind) == "preview" && len(value) >= 8:
			clear(value[8:])
		case slices.Contains([]string{"longitude", "latitude", "altitude"}, string(name)):
			clear(value)
		}
	}
	return bare
}
