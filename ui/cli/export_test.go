package cli

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"patina/stack/export"
	"patina/stack/export/targets"
	"patina/stack/project"
	"patina/stack/samples"
)

func runExport(t *testing.T, args ...string) (status int, complaints string) {
	var out, complained strings.Builder
	return Run(t.Context(), append([]string{"export"}, args...), &Terminal{Out: &out, Err: &complained}), complained.String()
}

func TestExportWritesTheSameBytesAsTheWindow(t *testing.T) {
	dir := t.TempDir()
	doc := samples.Open("cube")
	for _, id := range doc.Sheets() {
		doc.Sheet(id).Resize(64)
	}
	source := filepath.Join(dir, "cube.patina")
	if err := project.Save(source, doc); err != nil {
		t.Fatal(err)
	}
	report, err := targets.Write(t.Context(), doc, filepath.Join(dir, "window"), export.Options{}, nil)
	if status, complaints := runExport(t, source, "-o", filepath.Join(dir, "command")); status != 0 || err != nil {
		t.Fatal(complaints, err)
	}
	for _, name := range report.Files {
		want, _ := os.ReadFile(filepath.Join(dir, "window", name))
		if got, err := os.ReadFile(filepath.Join(dir, "command", name)); err != nil || !bytes.Equal(got, want) {
			t.Errorf("%s differs (%v)", name, err)
		}
	}
}

func TestExportGoesOnPastABadSource(t *testing.T) {
	dir := t.TempDir()
	status, complaints := runExport(t, "plane", filepath.Join(dir, "gone.glb"), "plane", "-o", dir, "--resolution", "16", "--target", "PNG")
	if status != exitFailure || strings.Count(complaints, "\n") != 1 || !strings.Contains(complaints, "gone.glb") {
		t.Errorf("status %d, and %q", status, complaints)
	}
	if written, _ := filepath.Glob(filepath.Join(dir, "*", "albedo.png")); len(written) != 2 {
		t.Errorf("wrote %v", written)
	}
}

func TestABatchNamesTheSourceWhoseFilesCannotBeWritten(t *testing.T) {
	dir := t.TempDir()
	if err := os.MkdirAll(filepath.Join(dir, "plane", "zones.dds"), 0o777); err != nil {
		t.Fatal(err)
	}
	status, complaints := runExport(t, "plane", "cube", "-o", dir, "--resolution", "16")
	_, err := os.Stat(filepath.Join(dir, "cube", "zones.dds"))
	if err != nil || status != exitFailure || !strings.HasPrefix(complaints, "patina: plane: "+dir) {
		t.Errorf("status %d, %v, and %q", status, err, complaints)
	}
}

func TestExportRefusesWrongOptionsBeforeWriting(t *testing.T) {
	for _, flag := range []string{
		"--target=bmp", "--normals=bc6h", "--quality=great", "--object-size=99999", "--material-size=-1", "--green=left",
	} {
		dir := filepath.Join(t.TempDir(), "out")
		status, complaints := runExport(t, "plane", "-o", dir, flag)
		if _, err := os.Stat(dir); status != exitUsage || err == nil {
			t.Errorf("%s: status %d, and %q", flag, status, complaints)
		}
	}
}
