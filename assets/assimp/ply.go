package assimp

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"strconv"
	"strings"

	"patina/assets"
)

// plyElement is a kind of record, such as a vertex or a face.
type plyElement struct {
	name       string
	count      int
	properties []plyProperty
}

// plyProperty gives the bytes of a value and, for a list, of its length.
type plyProperty struct{ size, lengthSize int }

var plySizes = map[string]int{
	"char": 1, "uchar": 1, "int8": 1, "uint8": 1, "short": 2, "ushort": 2, "int16": 2, "uint16": 2,
	"int": 4, "uint": 4, "int32": 4, "uint32": 4, "float": 4, "float32": 4, "double": 8, "float64": 8,
}

// checkPLY refuses a file that holds less than its header says. Assimp would wait for ever, or make up the rest.
func checkPLY(file []byte) error {
	header, body, whole := bytes.Cut(file, []byte("end_header"))
	if !whole {
		return fmt.Errorf("its header has no end: %w", assets.ErrCutShort)
	}
	body = bytes.TrimPrefix(bytes.TrimPrefix(body, []byte("\r")), []byte("\n"))
	format, elements := readPLYHeader(string(header))
	for _, element := range elements {
		for i := 0; i < element.count && element.properties != nil; i++ {
			if body, whole = element.skip(body, format); !whole {
				return fmt.Errorf("it has only %d of its %d %s records: %w", i, element.count, element.name, assets.ErrCutShort)
			}
		}
	}
	return nil
}

func readPLYHeader(header string) (format string, elements []plyElement) {
	for line := range strings.FieldsFuncSeq(header, func(r rune) bool { return r == '\n' || r == '\r' }) {
		words := append(strings.Fields(line), "", "", "", "")
		switch {
		case words[0] == "format":
			format = words[1]
		case words[0] == "element":
			count, _ := strconv.Atoi(words[2])
			elements = append(elements, plyElement{name: words[1], count: count})
		case words[0] == "property" && elements != nil:
			property := plyProperty{size: max(plySizes[words[1]], 1)}
			if words[1] == "list" {
				property = plyProperty{size: plySizes[words[3]], lengthSize: max(plySizes[words[2]], 1)}
			}
			last := &elements[len(elements)-1]
			last.properties = append(last.properties, property)
		}
	}
	return format, elements
}

// skip passes over one record.
func (e plyElement) skip(body []byte, format string) (rest []byte, whole bool) {
	for _, property := range e.properties {
		if format == "ascii" {
			body, whole = property.skipText(body)
		} else {
			body, whole = property.skipBinary(body, format == "binary_big_endian")
		}
		if !whole {
			return nil, false
		}
	}
	return body, true
}

func (p plyProperty) skipText(body []byte) (rest []byte, whole bool) {
	word, body := cutWord(body)
	if p.lengthSize > 0 {
		for length, _ := strconv.Atoi(string(word)); length > 0 && len(word) > 0; length-- {
			word, body = cutWord(body)
		}
	}
	return body, len(word) > 0
}

func cutWord(text []byte) (word, rest []byte) {
	start := 0
	for start < len(text) && text[start] <= ' ' {
		start++
	}
	end := start
	for end < len(text) && text[end] > ' ' {
		end++
	}
	return text[start:end], text[end:]
}

func (p plyProperty) skipBinary(body []byte, bigEndian bool) (rest []byte, whole bool) {
	size := uint64(p.size)
	if p.lengthSize > 0 && len(body) >= p.lengthSize {
		var length [8]byte
		copy(length[:], body[:p.lengthSize])
		count := binary.LittleEndian.Uint64(length[:])
		if bigEndian {
			count = binary.BigEndian.Uint64(length[:]) >> (64 - 8*p.lengthSize)
		}
		size *= min(count, uint64(len(body)))
	}
	size += uint64(p.lengthSize)
	if size > uint64(len(body)) {
		return nil, false
	}
	return body[size:], true
}
