package assets

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"

	"patina/textures/userfile"
)

// ParseXML reads an XML file into a struct. Whatever encoding it declares, only
// names could hold a letter that is not ASCII.
func ParseXML(data []byte, into any) error {
	decoder := xml.NewDecoder(bytes.NewReader(bytes.ToValidUTF8(userfile.Text(data), []byte("?"))))
	decoder.CharsetReader = func(_ string, text io.Reader) (io.Reader, error) { return text, nil }
	err := decoder.Decode(into)
	if errors.Is(err, io.EOF) {
		return errors.New("it is not XML")
	}
	return err
}
