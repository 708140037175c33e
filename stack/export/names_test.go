package export

import (
	"strings"
	"testing"
)

func TestNamesAreSafeAndDistinct(t *testing.T) {
	names := Names{}
	for _, c := range [][2]string{
		{"Brass", "Brass"}, {"brass", "brass_2"}, {"../../etc/passwd", "etc_passwd"}, {`C:\a "b"`, "C_a_b"},
		{"..", "unnamed"}, {"", "unnamed_2"},
		{"NUL", "NUL_2"}, {"model.glb", "model_glb"}, {"--rf", "rf"}, {"青銅 é", "青銅_é"}, {strings.Repeat("x", 300), strings.Repeat("x", 60)},
	} {
		if got := names.Take(c[0]); got != c[1] {
			t.Errorf("%q became %q, want %q", c[0], got, c[1])
		}
	}
}
