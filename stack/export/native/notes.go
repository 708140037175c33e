package native

import (
	"os"
	"path"
	"path/filepath"
	"strings"

	"patina/materials"
	"patina/stack/export"
	"patina/stack/manifest"
)

var reliefOutcomes = [...]string{
	export.ReliefSeparate:  "is a sixth texture, since it has UVs or a tiling of its own. Flatten puts it into forms and zones",
	export.ReliefMerged:    "is merged into forms and zones, since both UV sets are the same",
	export.ReliefFlattened: "is flattened into forms and zones, and is only as sharp as they are",
	export.ReliefOmitted:   "is left out: no part uses it, so there are no forms to flatten it into",
}

// noteReliefs says what became of each.
func (w *writer) noteReliefs() {
	var names [len(reliefOutcomes)][]string
	for i, m := range w.Document.Materials {
		handling := w.Relief(i).Handling
		names[handling] = append(names[handling], m.Name)
	}
	for handling, outcome := range reliefOutcomes {
		if outcome != "" && names[handling] != nil {
			w.Note("The relief of %s %s.", strings.Join(names[handling], ", "), outcome)
		}
	}
}

// noteLeftovers points out the optional files of an earlier export, which this one does not replace.
func (w *writer) noteLeftovers(folder string, m *manifest.Manifest) {
	check := func(key, name string) {
		if _, err := os.Stat(filepath.Join(w.Dir, folder, name)); err == nil && m.Files[key] == "" {
			w.Note("%s was already there and is no part of this stack.", path.Join(folder, name))
		}
	}
	for t := range materials.TextureCount {
		if t.Helper() {
			check(t.String(), w.FileName(t))
		}
	}
	check(manifest.Height, export.HeightFile)
}
