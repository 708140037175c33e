package cli

import (
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"patina/materials/golden"
)

// worstProbe is the largest error over a table, as a share of the allowed 0.5/255 + 1%.
func worstProbe(t *testing.T, table string, flags ...string) (worst float64) {
	path := filepath.Join(t.TempDir(), "table.json")
	if err := os.WriteFile(path, []byte(table), 0o600); err != nil {
		t.Fatal(err)
	}
	var (
		out  strings.Builder
		got  [][3]float64
		want []struct{ Radiance [3]float64 }
	)
	Run(t.Context(), append([]string{"probe", path}, flags...), &Terminal{Out: &out, Err: &out})
	if json.Unmarshal([]byte(out.String()), &got) != nil || json.Unmarshal([]byte(table), &want) != nil || len(got) != 960 {
		t.Fatalf("probe printed %.200s", out.String())
	}
	for i := range want {
		for c, radiance := range want[i].Radiance {
			worst = max(worst, math.Abs(got[i][c]-radiance)/(0.5/255+0.01*radiance))
		}
	}
	return worst
}

func TestProbeMatchesBothTablesButNotAWrongOne(t *testing.T) {
	for _, name := range []golden.Table{golden.Flat, golden.Weathered} {
		table := string(name.JSON())
		for _, flags := range [][]string{nil, {"--gpu"}} {
			worst := worstProbe(t, table, flags...)
			t.Logf("%s %v: the worst error is %.3f of what is allowed", name, flags, worst)
			if worst > 1 {
				t.Fail()
			}
			wrong := strings.Replace(table, `"optics":[0,255,195,250]`, `"optics":[0,255,175,250]`, 1)
			if worstProbe(t, wrong, flags...) <= 1 {
				t.Errorf("%s %v: a table with one wrong number passes", name, flags)
			}
		}
	}
}
