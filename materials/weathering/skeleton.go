package weathering

import (
	"slices"
	"strings"
)

// bodyParts holds the words that riggers use for the trunk, the head and the limbs.
var bodyParts = [][]string{
	{"spine", "hips", "pelvis"},
	{"head", "neck"},
	{"leg", "thigh", "upperleg", "upleg", "foot", "arm", "upperarm", "forearm"},
}

// hasSkeleton needs every part of a body among the names, since a chair has legs and a lamp has a head.
func hasSkeleton(nodes []string) bool {
	words := wordsOf(strings.Join(nodes, " "))
	for _, part := range bodyParts {
		namesPart := func(word string) bool { return slices.Contains(part, strings.ToLower(word)) }
		if !slices.ContainsFunc(words, namesPart) {
			return false
		}
	}
	return true
}
