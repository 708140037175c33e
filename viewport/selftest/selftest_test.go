package selftest

import (
	"image"
	"strings"
	"testing"

	"patina/materials/golden"
	"patina/viewport"
)

func TestThisDriverPasses(t *testing.T) {
	report, err := Run(t.Context(), image.Pt(64, 36), nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Log(report)
	if !report.Passed || len(report.Timings) != 2 || !strings.Contains(report.String(), report.Driver.Name) {
		t.Fail()
	}
}

func TestWhatIsWrongFails(t *testing.T) {
	renderer, err := viewport.Open()
	if err != nil {
		t.Fatal(err)
	}
	defer renderer.Close()
	checks := &tester{plain: renderer, poisoned: renderer}
	rows := golden.Flat.Rows()[:2]
	rows[1].Want[0] += 0.1
	checks.table("a wrong table", rows)
	checks.knownPicture(t.Context(), knownPicture{"another picture", func(s *setup) { s.doc.Stage.Exposure = 0.2 }, radiance})
	checks.effect(t.Context(), effect{"no effect", nil, func(*setup) {}, 10})
	checks.effect(t.Context(), effect{"a black picture", nil, func(s *setup) { s.doc.Stage.Exposure = -10 }, 70})
	checks.everyShader()
	if len(checks.report.Checks) != 5 {
		t.Errorf("%d of 5 checks were made", len(checks.report.Checks))
	}
	for _, check := range checks.report.Checks {
		if check.Passed {
			t.Errorf("%s passes: %s", check.Name, check.Detail)
		}
	}
}
