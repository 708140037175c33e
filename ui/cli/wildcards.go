package cli

import (
	"os"
	"path/filepath"
	"strings"
	"unicode"
)

// expandWildcards does for * and ? what Windows' shells leave to each program.
// A name that exists, or that matches nothing, stays as it is.
func expandWildcards(names []string) (expanded []string) {
	for _, name := range names {
		matches, _ := filepath.Glob(globPattern(name))
		if _, err := os.Lstat(name); err == nil || len(matches) == 0 {
			matches = []string{name}
		}
		expanded = append(expanded, matches...)
	}
	return expanded
}

// globPattern takes brackets as plain text, and ignores letter case beside a wildcard.
func globPattern(name string) string {
	var pattern strings.Builder
	for element := range strings.SplitAfterSeq(filepath.ToSlash(name), "/") {
		wild := strings.ContainsAny(element, "*?")
		for _, r := range element {
			if r == '[' || wild && unicode.IsLetter(r) {
				pattern.WriteString(string([]rune{'[', unicode.ToLower(r), unicode.ToUpper(r), ']'}))
			} else {
				pattern.WriteRune(r)
			}
		}
	}
	return filepath.FromSlash(pattern.String())
}
