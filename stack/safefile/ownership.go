package safefile

import (
	"fmt"
	"iter"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
)

// occupant is what stands where an export wants to write.
type occupant struct {
	exists bool
	digest string
	// writers are the exports whose records list it as it is now.
	writers []Export
	// listed says that some record has its name.
	listed     bool
	authorship authorship
}

func (b *Batch) occupantOf(name string, records []record) (o occupant) {
	info, err := os.Lstat(b.path(name))
	if err != nil || info.IsDir() { // a folder makes the move fail, which names it
		return o
	}
	o.exists = true
	o.digest = Digest(b.path(name))
	for _, r := range records {
		digest, listed := r.Files[name]
		if !listed {
			digest, listed = r.Files[b.otherSpelling(name, maps.Keys(r.Files))]
		}
		o.listed = o.listed || listed
		if listed && (digest == o.digest || isEngineNotes(name)) {
			o.writers = append(o.writers, r.Export)
		}
	}
	if !o.listed {
		o.authorship = authorshipOf(b.path(name))
	}
	return o
}

// otherSpelling finds among some names one that is the same file, as on a disk that ignores letter case. Else it is empty.
func (b *Batch) otherSpelling(name string, among iter.Seq[string]) string {
	for other := range among {
		if other != name && strings.EqualFold(other, name) && isSameFile(b.path(name), b.path(other)) {
			return other
		}
	}
	return ""
}

func isSameFile(a, b string) bool {
	first, firstErr := os.Lstat(a)
	second, secondErr := os.Lstat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}

// isEngineNotes is true of the import settings that an engine rewrites whenever it looks at a folder.
func isEngineNotes(name string) bool { return path.Ext(name) == ".import" || path.Ext(name) == ".meta" }

// objection says why the occupant may not be replaced, or is empty. Amid the
// signed files of an export that left no record, plausible ones are that export's too.
func (o occupant) objection(amidSigned bool) string {
	switch {
	case !o.exists || o.writers != nil:
		return ""
	case o.listed:
		return "has been changed since Patina wrote it"
	case o.authorship == signed || o.authorship == plausible && amidSigned:
		return ""
	}
	return "was not written by Patina"
}

// settleOwnership refuses or drops the changes that would cost someone a file, adds the
// removal of the same export's leftovers, and stages the new record.
func (b *Batch) settleOwnership() (left []string, _ error) {
	records := readRecords(b.dir)
	b.removeLeftovers(records)
	occupants := map[string]occupant{}
	amidSigned := false
	for _, c := range b.changes {
		occupants[c.Name] = b.occupantOf(c.Name, records)
		amidSigned = amidSigned || occupants[c.Name].authorship == signed
	}

	var allowed []*change
	refused := map[string]string{}
	written := record{Export: *b.export, Files: map[string]string{}}
	for _, c := range b.changes {
		switch reason := b.objectionTo(c, occupants[c.Name], amidSigned); {
		case reason != "" && c.yields:
			left = append(left, c.Name)
		case reason != "" && !b.force:
			refused[c.Name] = reason
		default:
			allowed = append(allowed, c)
			if c.Staged != "" {
				written.Files[c.Name] = c.digest.String()
			}
		}
	}
	if len(refused) > 0 {
		first := slices.Min(slices.Collect(maps.Keys(refused)))
		return nil, &Refusal{Path: b.path(first), Reason: refused[first], More: len(refused) - 1}
	}
	b.changes = allowed
	slices.Sort(left)
	return left, b.Write(b.export.recordName(), written.encode)
}

func (b *Batch) objectionTo(c *change, o occupant, amidSigned bool) string {
	isWrite := c.Staged != ""
	if isWrite && o.digest == c.digest.String() {
		return ""
	}
	if isWrite && c.yields {
		amidSigned = false
	}
	if reason := o.objection(amidSigned); reason != "" {
		return reason
	}
	if !b.keepOthers || c.yields || slices.Contains(o.writers, *b.export) {
		return ""
	}
	for _, writer := range o.writers {
		if writer.Name != b.export.Name {
			return "was exported from " + writer.Name
		}
		if writer.Target != b.export.Target {
			return fmt.Sprintf("belongs to the %s export, which may not work without it", writer.Target)
		}
		if writer.Condition != b.export.Condition {
			return fmt.Sprintf("shows the %s condition", writer.Condition)
		}
	}
	return ""
}

// removeLeftovers stages the removal of what this same export wrote last time, and neither it nor another one needs now.
func (b *Batch) removeLeftovers(records []record) {
	needed := map[string]bool{}
	for _, c := range b.changes {
		needed[c.Name] = true
	}
	var earlier map[string]string
	for _, r := range records {
		if r.Export == *b.export {
			earlier = r.Files
			continue
		}
		for name := range r.Files {
			needed[name] = true
		}
	}
	leftovers := slices.Collect(maps.Keys(earlier))
	for _, name := range b.retired {
		if _, listed := earlier[name]; !listed && IsSigned(b.path(name)) {
			leftovers = append(leftovers, name)
		}
	}
	for _, name := range leftovers {
		if !needed[name] && b.otherSpelling(name, maps.Keys(needed)) == "" {
			needed[name] = true // it may be named twice
			_ = b.Remove(name)  // a name that leads out of the folder was never Patina's
		}
	}
}
