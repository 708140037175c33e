package obj

import (
	"fmt"
	"iter"
	"strconv"
	"strings"
	"unicode"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"patina/textures/userfile"
)

// line is one statement of an OBJ or MTL file.
type line struct {
	number int
	// keyword is in lower case, and rest is what follows it.
	keyword, rest string
}

func textOf(data []byte) string {
	return strings.ReplaceAll(strings.ReplaceAll(string(userfile.Text(data)), "\r\n", "\n"), "\r", "\n")
}

// isFromBlender looks at the comment that a file starts with.
func isFromBlender(text string) bool {
	firstLine, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	return strings.Contains(strings.ToLower(firstLine), "blender")
}

// lines joins each line that ends in a backslash to the next.
func lines(text string) iter.Seq[line] {
	return func(yield func(line) bool) {
		number := 0
		var started strings.Builder
		for statement := range strings.Lines(text) {
			number++
			statement = strings.TrimSpace(statement)
			if start, more := strings.CutSuffix(statement, `\`); more && !strings.HasPrefix(statement, "#") {
				started.WriteString(start + " ")
				continue
			}
			if started.Len() > 0 {
				statement = started.String() + statement
				started.Reset()
			}
			keyword, rest := cutWord(statement)
			if keyword != "" && !yield(line{number, strings.ToLower(keyword), rest}) {
				return
			}
		}
	}
}

func cutWord(text string) (word, rest string) {
	if at := strings.IndexFunc(text, unicode.IsSpace); at >= 0 {
		return text[:at], strings.TrimSpace(text[at:])
	}
	return text, ""
}

func narrow(v mgl64.Vec3) mgl32.Vec3 { return mgl32.Vec3{float32(v[0]), float32(v[1]), float32(v[2])} }

// values visits the words before any comment.
func (l line) values() iter.Seq[string] {
	before, _, _ := strings.Cut(l.rest, "#")
	return strings.FieldsSeq(before)
}

// numbers reads at least the needed numbers, and at most as many as fit. A
// comma can only be a decimal one here, as some exporters write in some locales.
func (l line) numbers(into []float64, needed int) (count int, err error) {
	for word := range l.values() {
		if count == len(into) {
			break
		}
		v, err := strconv.ParseFloat(strings.Replace(word, ",", ".", 1), 64)
		if err != nil {
			return 0, fmt.Errorf("%.40q is not a number", word)
		}
		into[count] = v
		count++
	}
	if count < needed {
		return 0, fmt.Errorf("%q needs %d numbers and has %d", l.keyword, needed, count)
	}
	return count, nil
}
