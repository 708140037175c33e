package native

import (
	"cmp"
	"path"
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

// omitUnlisted clears away the optional files that a manifest does not list, which an engine might load by their names.
func (w *writer) omitUnlisted(folder string, m *manifest.Manifest) (err error) {
	omit := func(key, name string) {
		if m.Files[key] == "" {
			err = cmp.Or(err, w.OmitFile(path.Join(folder, name)))
		}
	}
	for t := range materials.TextureCount {
		if t.Helper() {
			omit(t.String(), w.UsualFileName(t))
		}
	}
	omit(manifest.Height, export.HeightFile)
	return err
}
