// Package blender reads .blend, USD and Alembic files through the Blender program.
package blender

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"patina/assets"
	"patina/assets/gltf"
	"patina/textures/program"
	"patina/textures/userfile"
)

// Extensions lists the endings of the files that Read takes.
var Extensions = []string{".blend", ".usd", ".usda", ".usdc", ".usdz", ".abc"}

// limits do not follow the file's size, since modifiers can make much of little.
var limits = program.Limits{Time: 5 * time.Minute, Memory: 32 << 30}

//go:embed convert.py
var script []byte

// report is what the script says beside the model.
type report struct {
	Unsupported bool
	// Tinted names the materials that use vertex colours, and Procedural those with textures that only Blender can draw.
	Tinted, Procedural []string
	// Untiled names the UDIM pictures of which only the first tile came through.
	Untiled []string
	// Unshaded names the USD materials that Blender cannot read, and Refusal is why USD could not open the file.
	Unshaded, Refusal []string
	Files             []string
}

// Read has Blender write what a file shows as a GLB, and reads that. The file's own scripts do not run.
func Read(ctx context.Context, path string) (*assets.Scene, error) {
	path, err := filepath.Abs(path)
	if err == nil {
		err = check(path)
	}
	if err != nil {
		return nil, err
	}
	scratch, err := os.MkdirTemp("", "patina-model-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	converted := filepath.Join(scratch, "model.glb")
	said, err := convert(ctx, path, converted)
	if err != nil {
		return nil, err
	}
	if said.Unsupported {
		return nil, fmt.Errorf("this build of Blender does not read %s; export it as glTF or FBX, or %s", kindOf(path), adviceFor(path))
	}
	if said.Refusal != nil {
		return nil, fmt.Errorf("USD could not open it: %.300s", strings.Join(strings.Fields(said.Refusal[0]), " "))
	}
	data, err := userfile.Read(converted)
	if err != nil {
		return nil, fmt.Errorf("what Blender made of it cannot be read: %w", err)
	}
	scene, err := gltf.Read(data, scratch)
	if err != nil {
		return nil, err
	}
	said.complete(scene)
	return scene, nil
}

// check refuses the files that Blender would open as an empty scene, or stop on without a reason.
func check(path string) error {
	data, err := userfile.Read(path)
	switch {
	case err != nil:
		return err
	case len(data) == 0:
		return errors.New("the file is empty")
	case kindOf(path) != alembic:
		return nil
	case bytes.HasPrefix(data, []byte("Ogawa")):
		return checkOgawa(data)
	case bytes.HasPrefix(data, []byte("\x89HDF")):
		return errors.New("it is Alembic in the old HDF5 form, which Blender does not read; export it again as Ogawa")
	}
	return errors.New("it is not an Alembic file")
}

// checkOgawa finds an Alembic file that was not written or copied to its end. The header says where
// the root group is, which is written last: a count, then an offset for each child.
func checkOgawa(data []byte) error {
	const headerSize, closedAt, rootAt, word = 16, 5, 8, 8
	if len(data) < headerSize || data[closedAt] != 0xff {
		return assets.ErrCutShort
	}
	root := binary.LittleEndian.Uint64(data[rootAt:])
	if root > uint64(len(data)-word) {
		return assets.ErrCutShort
	}
	children := binary.LittleEndian.Uint64(data[root:])
	if children > uint64(len(data[root+word:])/word) {
		return assets.ErrCutShort
	}
	return nil
}

func convert(ctx context.Context, path, converted string) (said report, _ error) {
	scratch := filepath.Dir(converted)
	if err := os.WriteFile(filepath.Join(scratch, "convert.py"), script, 0o600); err != nil {
		return said, err
	}
	output, complaints, err := program.Run(ctx, limits, scratch, "blender", "--background", "--factory-startup", "--disable-autoexec",
		"--python-exit-code", "1", "--python", "convert.py", "--", path, converted)
	switch {
	case ctx.Err() != nil:
		return said, ctx.Err()
	case errors.Is(err, program.ErrTimeout):
		return said, fmt.Errorf("%w; export it as glTF or FBX", err)
	case errors.Is(err, exec.ErrNotFound):
		return said, fmt.Errorf("%s opens only through Blender. Export it as glTF or FBX, or %s", kindOf(path), adviceFor(path))
	case err != nil:
		// Blender names the file twice, which could crowd the cause out.
		cause := strings.ReplaceAll(complaint(output+complaints, err), path, filepath.Base(path))
		return said, fmt.Errorf("export it as glTF or FBX, since this Blender could not (%.300s)", cause)
	}
	text, err := os.ReadFile(filepath.Join(scratch, "report.json"))
	if err == nil {
		err = json.Unmarshal(text, &said)
	}
	return said, err
}

// adviceFor says how to get a Blender that reads a file. Debian builds its own without USD and Alembic.
func adviceFor(path string) string {
	if strings.EqualFold(filepath.Ext(path), ".blend") {
		return "get Blender: " + program.Advice("blender")
	}
	return "get the Blender of blender.org"
}

const alembic = "Alembic"

func kindOf(path string) string {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".blend":
		return "a .blend file"
	case ".abc":
		return alembic
	}
	return "USD"
}

// complaint finds the last error that Python or Blender named.
func complaint(output string, exit error) string {
	cause := exit.Error()
	for line := range strings.Lines(output) {
		if _, text, found := strings.Cut(line, "Error: "); found && !strings.HasPrefix(text, "script failed") {
			cause = strings.TrimSpace(strings.TrimPrefix(text, "Error: "))
		}
	}
	return cause
}

func (said report) complete(scene *assets.Scene) {
	for _, path := range said.Files {
		path = filepath.Clean(path)
		if _, err := os.Stat(path); err != nil {
			scene.LeaveOut("%s is missing, so it was left out.", path)
		}
		scene.Files = append(scene.Files, path)
	}
	for _, name := range said.Untiled {
		scene.LeaveOut("Only the first UDIM tile of %s is used. The rest need Blender 4.2 or later, or their folder as the textures.", name)
	}
	if len(said.Unshaded) > 0 {
		scene.LeaveOut("Blender reads only UsdPreviewSurface materials, so these are plain: %.300s.", strings.Join(said.Unshaded, ", "))
	}
	for i := range scene.Meshes {
		mesh := &scene.Meshes[i]
		if mesh.Material == assets.NoMaterial {
			continue
		}
		name := scene.Materials[mesh.Material].Name
		mesh.ColorsAreMasks = !slices.Contains(said.Tinted, name)
		if slices.Contains(said.Procedural, name) {
			scene.LeaveOut("The procedural textures of %s were left out. Bake them to images in Blender.", name)
		}
	}
}
