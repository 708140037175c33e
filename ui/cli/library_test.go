package cli

import (
	"bytes"
	"encoding/json"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"patina/materials/library"
)

// listed runs a command that prints a JSON list of objects.
func listed(t *testing.T, args ...string) (status int, list []map[string]any) {
	t.Helper()
	t.Setenv(library.FolderVariable, t.TempDir())
	var out, complaints bytes.Buffer
	status = Run(t.Context(), append(args, "--json"), &Terminal{Out: &out, Err: &complaints})
	if err := json.Unmarshal(out.Bytes(), &list); err != nil || list == nil || complaints.Len() > 0 {
		t.Fatalf("%v printed %q and %q", args, &out, &complaints)
	}
	return status, list
}

func TestLibraryListsNamesCategoriesAndWhatIsMeasured(t *testing.T) {
	status, list := listed(t, "library", "RUSTY")
	if status != 0 || len(list) != 3 || list[0]["name"] != "Rusty iron" || list[0]["category"] != "Rust" ||
		list[0]["values"] != "measured" || list[1]["values"] != "estimate" {
		t.Error(status, list)
	}
}

func TestContactSheetShowsPaintFading(t *testing.T) {
	t.Setenv(library.FolderVariable, t.TempDir())
	const side, margin = 32, 8
	path := filepath.Join(t.TempDir(), "sheet.png")
	var out bytes.Buffer
	args := []string{"library", "gloss red paint", "--sheet", path, "--side", "32"}
	if status := Run(t.Context(), args, &Terminal{Out: &out, Err: &out}); status != 0 {
		t.Fatal(&out)
	}
	data, _ := os.ReadFile(path)
	sheet, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	redness := func(state int) float64 {
		r, g, _, _ := sheet.At(margin+state*side+side/2, margin+side*2/3).RGBA()
		return float64(r) / float64(g+1)
	}
	if peak, dead := redness(0), redness(3); peak < 2 || dead > 0.6*peak {
		t.Errorf("red over green is %.2f at peak and %.2f when dead", peak, dead)
	}
}

func TestCheckExitsWithOneOnlyForFindings(t *testing.T) {
	gold := []string{"check", "plane", "--resolution", "16", "--material", "gold"}
	if status, list := listed(t, gold...); status != 0 || len(list) != 0 {
		t.Error(status, list)
	}
	status, list := listed(t, append(gold, "--set", "albedo=#404040")...)
	if status != 1 || len(list) != 1 || list[0]["rule"] != "dark_metal" ||
		list[0]["severity"] != "impossible" || list[0]["share"] != 1.0 || list[0]["fix"] == nil {
		t.Error(status, list)
	}
}
