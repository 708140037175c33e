package presets

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"patina/materials/textfile"
)

// lookVersion is raised when a file that this release writes would mislead an earlier one.
const lookVersion = 1

type lookFields Look

type lookFile struct {
	Version int `json:"version"`
	*lookFields
}

// MarshalJSON writes the look with its format's version.
func (l *Look) MarshalJSON() ([]byte, error) {
	return json.Marshal(lookFile{lookVersion, (*lookFields)(l)})
}

// UnmarshalJSON refuses a newer format, unknown keys and all that Check does.
func (l *Look) UnmarshalJSON(data []byte) error {
	var header struct{ Version int }
	if err := json.Unmarshal(data, &header); err != nil {
		return err
	}
	if header.Version < 1 {
		return errors.New("it is not a look: it has no version")
	}
	if err := textfile.CheckFormat(header.Version, lookVersion); err != nil {
		return err
	}
	if err := textfile.Strict(data, &lookFile{lookFields: (*lookFields)(l)}); err != nil {
		return err
	}
	return l.Check()
}

// DecodeLook reads a look's file.
func DecodeLook(data []byte) (*Look, error) {
	look := new(Look)
	return look, textfile.JSON(data, look)
}

// Check refuses a look that a palette cannot hold.
func (l *Look) Check() error {
	if len(l.Rows) < 1 || len(l.Rows) > MaxRows {
		return fmt.Errorf("a look has 1 to %d rows, not %d", MaxRows, len(l.Rows))
	}
	if !(l.EmissionMax > 0) {
		return fmt.Errorf("a look's emission_max is above 0, not %g", l.EmissionMax)
	}
	for i, row := range l.Rows {
		if strings.TrimSpace(row.Name) == "" || l.RowByName(row.Name) != i {
			return fmt.Errorf("row %d needs a name of its own, not %q", i+1, row.Name)
		}
		for block := range BlockCount {
			if ramp := *row.Of(block); len(ramp) < 2 || slices.ContainsFunc(ramp, Shade.outOfRange) {
				return fmt.Errorf("the %s block of row %q needs two or more shades with values from 0 to 1", block, row.Name)
			}
		}
	}
	return nil
}

func (s Shade) outOfRange() bool {
	values := s.values()
	return slices.ContainsFunc(values[:], func(v *float32) bool { return *v < 0 || *v > 1 })
}
