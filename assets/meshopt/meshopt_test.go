package meshopt

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"os"
	"slices"
	"testing"
)

// sample is a wave or a grid of ours, as meshoptimizer's encoder packed it and as its decoder gives it back.
type sample struct {
	Stream
	Name          string
	Packed, Plain []byte
}

func samples(t testing.TB) (list []sample) {
	text, err := os.ReadFile("testdata/samples.json")
	if err == nil {
		err = json.Unmarshal(text, &list)
	}
	if err != nil || len(list) == 0 {
		t.Fatal("there are no samples:", err)
	}
	return list
}

// withinOne allows the one unit in the last place that the specification allows a filter.
func withinOne(got, want []byte, stride int) bool {
	size := stride / 4
	for i := 0; i < len(want); i += size {
		gap := int(int8(got[i] - want[i]))
		if size == 2 {
			gap = int(int16(binary.LittleEndian.Uint16(got[i:]) - binary.LittleEndian.Uint16(want[i:])))
		}
		if gap < -1 || gap > 1 {
			return false
		}
	}
	return true
}

func TestDecodingAgreesWithTheReference(t *testing.T) {
	for _, s := range samples(t) {
		got, err := s.Decode(s.Packed)
		if err != nil {
			t.Fatalf("%s: %v", s.Name, err)
		}
		rounds := slices.Contains([]string{"OCTAHEDRAL", "QUATERNION", "COLOR"}, s.Filter)
		if rounds && !withinOne(got, s.Plain, s.Stride) || !rounds && !bytes.Equal(got, s.Plain) {
			t.Errorf("%s: got %.80x, want %.80x", s.Name, got, s.Plain)
		}
		if _, err := s.Decode(s.Packed[:len(s.Packed)-1]); err == nil {
			t.Errorf("%s: one that is cut short is read", s.Name)
		}
	}
}

func TestDamageGivesAnErrorOrTheRightSize(t *testing.T) {
	for _, s := range samples(t) {
		for at := range s.Packed {
			for _, flip := range []byte{0x01, 0x80, 0xff} {
				damaged := bytes.Clone(s.Packed)
				damaged[at] ^= flip
				if got, err := s.Decode(damaged); err == nil && len(got) != len(s.Plain) {
					t.Fatalf("%s: got %d bytes", s.Name, len(got))
				}
			}
		}
		s.Count = 1 << 30
		if _, err := s.Decode(s.Packed); err == nil {
			t.Errorf("%s: a few bytes made gigabytes", s.Name)
		}
	}
}
