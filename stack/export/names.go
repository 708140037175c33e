package export

import (
	"fmt"
	"strings"
	"unicode"

	"patina/textures/userfile"
)

// Names turns artists' names into file names that are safe on every system,
// and that differ from each other in more than letter case.
type Names map[string]bool

// Take returns a file name, with no dots in it, that it has not returned before.
func (taken Names) Take(name string) string {
	const longest = 60 // letters, so that it fits 255 bytes
	isUnsafe := func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) && r != '-' }
	words := strings.FieldsFunc(name, isUnsafe)
	letters := []rune(strings.TrimLeft(strings.Join(words, "_"), "-_"))
	base := string(letters[:min(len(letters), longest)])
	if base == "" {
		base = "unnamed"
	}
	safe := base
	for n := 2; taken[strings.ToLower(safe)] || userfile.Reserved(safe); n++ {
		safe = fmt.Sprintf("%s_%d", base, n)
	}
	taken[strings.ToLower(safe)] = true
	return safe
}
