package viewport

import (
	"os"
	"strings"
	"testing"
)

// Mesa falls back to its usual driver in silence, which would make a run on a second one prove nothing.
func TestTheDriverIsTheOneAskedFor(t *testing.T) {
	if name := newRig(t).renderer().Driver().Name; !strings.Contains(name, os.Getenv("PATINA_DRIVER")) {
		t.Errorf("the driver is %s", name)
	}
}
