package stack

import "patina/presets"

// Styling puts the model in a look. Its look and its slice are replaced, never edited in place.
type Styling struct {
	Look *presets.Look `json:"look,omitempty"`
	// Rows names each part's row. Where the look has no such row, one is guessed.
	Rows []string `json:"rows,omitempty"`
	// Shown draws the model from the look's palette in place of its textures.
	Shown bool `json:"shown,omitzero"`
}

// Active is the look that the model is shown in, or nil.
func (d *Styling) Active() *presets.Look {
	if !d.Shown {
		return nil
	}
	return d.Look
}

// AssignRow gives a part the row of a name.
func (d *Styling) AssignRow(part int, row string) {
	rows := make([]string, max(len(d.Rows), part+1))
	copy(rows, d.Rows)
	rows[part], d.Rows = row, rows
}
