// Package check finds what is impossible or unlikely in a composite. Findings
// are advice: nothing that exports looks at them.
package check

import (
	"cmp"
	"fmt"
	"slices"

	"patina/materials"
	"patina/stack"
)

// minReportedShare is the share of a sheet's surface under which a fault is not reported.
// Compression leaves that many odd texels in sound textures.
const minReportedShare = 0.002

// Finding is one fault of one sheet.
type Finding struct {
	materials.FaultInfo
	Sheet stack.SheetID `json:"-"`
	// Where is the name of the material or object.
	Where string `json:"where"`
	// Share is how much of the model's area has the fault, from 0 to 1.
	Share float32 `json:"share"`
}

// Extent words the share.
func (f Finding) Extent() string {
	switch percent := 100 * f.Share; {
	case percent < 0.1:
		return "under 0.1% of the surface"
	case percent < 9.95:
		return fmt.Sprintf("%.1f%% of the surface", percent)
	default:
		return fmt.Sprintf("%.0f%% of the surface", percent)
	}
}

// Checker follows a document through its edits, and keeps what it has learnt
// of the model. The zero value is ready, for one goroutine.
type Checker struct {
	regions map[stack.SheetID]*region
	marked  map[stack.SheetID]marked
}

// Findings lists a composite's faults, worst first. Only texels that the model shows count.
func (k *Checker) Findings(c *stack.Composite) []Finding {
	findings := []Finding{}
	k.measureRegions(c.Document)
	for _, id := range c.Document.Sheets() {
		s := k.regions[id]
		for fault, share := range s.shares(c) {
			if share >= minReportedShare {
				findings = append(findings, Finding{materials.Fault(fault).Info(), id, c.Document.Sheet(id).Name, share * s.share})
			}
		}
	}
	slices.SortStableFunc(findings, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.Severity, b.Severity), cmp.Compare(b.Share, a.Share))
	})
	return findings
}

// shares gives how much of the surface has each fault.
func (s *region) shares(c *stack.Composite) (shares [materials.FaultCount]float32) {
	shown := s.shown(c)
	sheet := newCheckedSheet(c, s.id, shown)
	for _, p := range shown {
		for fault := range sheet.at(sheet.place(p)).All() {
			shares[fault]++
		}
	}
	for fault := range shares {
		shares[fault] /= float32(max(len(shown), 1))
	}
	shares[materials.OverlappingUVs] = s.overlap
	return shares
}
