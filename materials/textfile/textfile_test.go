package textfile

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"patina/materials"
)

type swatch struct {
	Name  string
	Count int
	Color materials.RGB
}

var samples = map[string]func([]byte, any) error{
	"{\n\"name\": \"Café\",\n\"count\": 3\n}\n": JSON,
	"\nname = \"Café\"\ncount = 3\n":            TOML,
}

func TestEveryWayOfSavingReadsTheSame(t *testing.T) {
	for text, decode := range samples {
		wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
		for _, saved := range []string{
			text, "\ufeff" + text, strings.ReplaceAll(text, "\n", " \t\r\n"), wide,
			strings.ReplaceAll(text, "\n", "\r"), strings.ReplaceAll(text, " ", "\u00a0"),
		} {
			var got swatch
			if err := decode([]byte(saved), &got); err != nil || got != (swatch{Name: "Café", Count: 3}) {
				t.Errorf("%q gives %v, %v", saved, got, err)
			}
		}
	}
}

func TestMistakesNameTheirLineOrKey(t *testing.T) {
	for text, decode := range samples {
		mistyped := []byte(strings.Replace(text, "3", "three", 1))
		if err := decode(mistyped, new(swatch)); err == nil || !strings.HasPrefix(err.Error(), "line 3: ") {
			t.Errorf("%q gives %v", text, err)
		}
	}
	if err := TOML([]byte(`count = "3"`), new(swatch)); err == nil || err.Error() != "line 1: count cannot be of the type string" {
		t.Errorf("a number in quotes gives %v", err)
	}
	for text, want := range map[string]string{
		"":                            "line 1: unexpected end",
		`{"count": "3"}`:              "count cannot be of the type string",
		"[]":                          "the file cannot be of the type array",
		"{\"color\": [1,\n null, 1]}": "[1, null, 1] is not a number",
	} {
		if err := JSON([]byte(text), new(swatch)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q gives %v", text, err)
		}
	}
}
