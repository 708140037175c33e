package bake

import (
	"regexp"
	"slices"
	"strings"

	"patina/assets"
)

// pairs says which parts of a high-poly each part of the model may take detail from.
// Parts that are paired by name have the same number, and the rest have 0.
type pairs struct{ low, high []int }

// allow lets a high-poly part with no partner, such as a loose rivet, print on anything.
func (p pairs) allow(low, high int32) bool {
	return p.low[low] == 0 || p.high[high] == 0 || p.low[low] == p.high[high]
}

// pairedName finds "latch" in Latch_low, latch_high_2, Latch-HP.001 and LatchLowPoly.
var pairedName = regexp.MustCompile(`^(.+?)(?:(?i:[-_ .](?:low|high|lo|hi|lp|hp)(?:[-_ ]?poly)?)|(?:Low|High)(?:Poly)?)(?:[-_ .\d].*)?$`)

func pairByName(low, high *assets.Model, ignoreNames bool) pairs {
	p := pairs{make([]int, len(low.Parts)), make([]int, len(high.Parts))}
	if ignoreNames {
		return p
	}
	lowNames, highNames := stemsOf(low), stemsOf(high)
	for part, name := range lowNames {
		if name != "" && slices.Contains(highNames, name) {
			p.low[part] = 1 + slices.Index(lowNames, name)
		}
	}
	for part, name := range highNames {
		if name != "" {
			p.high[part] = 1 + slices.Index(lowNames, name)
		}
	}
	return p
}

// stemsOf lists each part's name without its suffix, or "" if neither it nor a node above it has one.
func stemsOf(model *assets.Model) []string {
	stems := make([]string, len(model.Parts))
	for i, part := range model.Parts {
		match := pairedName.FindStringSubmatch(part.Name)
		for node := part.Origin.Node; match == nil && node != assets.NoParent && model.Nodes != nil; node = model.Nodes[node].Parent {
			match = pairedName.FindStringSubmatch(model.Nodes[node].Name)
		}
		if match != nil {
			stems[i] = strings.ToLower(match[1])
		}
	}
	return stems
}
