package imagefile

import (
	"encoding/binary"
	"slices"
	"strings"
	"testing"
)

func TestAPSDWithNoFlattenedImageSaysHowToSaveIt(t *testing.T) {
	for hasFlattened := range byte(2) {
		header, _ := binary.Append([]byte("8BPS"), binary.BigEndian, []uint16{1, 0, 0, 0, 1, 0, 1, 0, 1, 8, 1})
		resource := []byte{'8', 'B', 'I', 'M', 4, 0x21, 0, 0, 0, 0, 0, 6, 0, 0, 0, 1, hasFlattened, 0}
		noPalette, noLayers, oneWhiteTexel := make([]byte, 4), make([]byte, 4), []byte{0, 0, 255}
		_, err := Decode("a.psd", slices.Concat(header, noPalette, []byte{0, 0, 0, byte(len(resource))}, resource, noLayers, oneWhiteTexel))
		refused := err != nil && strings.Contains(err.Error(), "Maximize Compatibility")
		if refused != (hasFlattened == 0) || (err != nil) != refused {
			t.Errorf("with the flag at %d: %v", hasFlattened, err)
		}
	}
}
