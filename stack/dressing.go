package stack

import "patina/presets"

// Dressing puts the model in a look. Its look and its slice are replaced, never edited in place.
type Dressing struct {
	Look *presets.Look `json:"look,omitempty"`
	// Rows names each part's row. Where the look has no such row, one is guessed.
	Rows []string `json:"rows,omitempty"`
	// Shown draws the model from the look's palette in place of its textures.
	Shown bool `json:"shown,omitzero"`
}

// Worn is the look that the model is shown in, or nil.
func (d *Dressing) Worn() *presets.Look {
	if !d.Shown {
		return nil
	}
	return d.Look
}

// Wear gives a part the row of a name.
func (d *Dressing) Wear(part int, row string) {
	rows := make([]string, max(len(d.Rows), part+1))
	copy(rows, d.Rows)
	rows[part], d.Rows = row, rows
}
