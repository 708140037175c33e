package translate

import (
	"strings"
	"testing"
)

// The translations are run against the tables of points in package viewport/exported.

func TestWhatCannotBeTranslatedIsNamed(t *testing.T) {
	for body, want := range map[string]string{
		"if (x > 0.0) { return 1.0; } return 0.0;": "a branch or a loop",
		"return tan(x);":              "tan",
		"return y;":                   `"y"`,
		"return vec2(x);":             "a vec2 stands where a float belongs",
		"mat2 m = mat2(x); return x;": "mat2",
		"return vec2(x).z;":           ".z",
		"return vec3(x, x).x;":        "made of 2 floats",
	} {
		if _, err := Flatten("float f(float x) {"+body+"}", "f"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %s", body, err, want)
		}
	}
}

func TestAGraphHoldsEachSumOnceAndNoneThatIsUnused(t *testing.T) {
	g, err := Flatten("vec3 f(vec3 v) { vec3 unused = sin(v); return (v + 1.0) * (v + 1.0); }", "f")
	if err != nil {
		t.Fatal(err)
	}
	var ops []string
	for _, n := range g.Nodes {
		ops = append(ops, n.Op)
	}
	if got := strings.Join(ops, " "); got != "input ADD MULTIPLY" {
		t.Errorf("got %s", got)
	}
}
