// Package assimp reads the long tail of model formats through the
// assimp program, which also keeps its crashes out of this process.
package assimp

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"patina/assets"
	"patina/assets/gltf"
	"patina/textures/program"
	"patina/textures/userfile"
)

var errMissing = errors.New("this kind of model needs the assimp program")

// Read has the model converted to GLB in a folder of its own, and reads that.
func Read(ctx context.Context, path string) (*assets.Scene, error) {
	path, err := filepath.Abs(path) // so that no name is taken for an option
	if err != nil {
		return nil, err
	}
	scratch, err := os.MkdirTemp("", "patina-model-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	source, err := prepare(path, scratch)
	if err != nil {
		return nil, err
	}
	const converted = "model.glb"
	printed, complained, err := program.Run(ctx, limitsFor(path), scratch, "assimp", "export", source, converted, "-fglb2", "--triangulate")
	output := printed + complained
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case errors.Is(err, exec.ErrNotFound):
		return nil, fmt.Errorf("%w; export it as glTF or FBX, or %s", errMissing, program.Advice("assimp"))
	case errors.Is(err, program.ErrTimeout):
		return nil, fmt.Errorf("the model may be damaged: %w", err)
	case err != nil:
		return nil, complaint(output, source, err)
	}
	data, err := userfile.Read(filepath.Join(scratch, converted))
	if err != nil {
		return nil, complaint(output, source, err)
	}
	scene, err := gltf.Read(data, filepath.Dir(path))
	if err != nil {
		return nil, err
	}
	mend(scene, path)
	return scene, nil
}

// limitsFor counts the files of the same stem too, in which some formats keep their data.
func limitsFor(path string) program.Limits {
	stem := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	entries, _ := os.ReadDir(filepath.Dir(path))
	size := 0
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), stem) {
			continue
		}
		if info, err := os.Stat(filepath.Join(filepath.Dir(path), entry.Name())); err == nil {
			size += int(info.Size())
		}
	}
	return program.LimitsFor(size)
}

// prepare returns the file to give assimp, which it may write in the scratch folder.
func prepare(path, scratch string) (source string, _ error) {
	ending := strings.ToLower(filepath.Ext(path))
	if ending != ".x3d" && ending != ".ply" {
		return path, nil
	}
	file, err := userfile.Read(path)
	if err != nil {
		return "", err
	}
	if ending == ".ply" {
		return path, checkPLY(file)
	}
	if file, err = plainX3D(file); err != nil {
		return "", err
	}
	source = filepath.Join(scratch, filepath.Base(path))
	return source, os.WriteFile(source, file, 0o600)
}

func complaint(output, path string, exit error) error {
	_, cause, found := strings.Cut(strings.ReplaceAll(output, path, filepath.Base(path)), "ERROR:")
	cause, _, _ = strings.Cut(strings.TrimPrefix(strings.TrimSpace(cause), "Failed to load file: "), "\n")
	switch {
	case strings.Contains(cause, "No suitable reader"):
		return errors.New("it is not a model, an image or a project that Patina can read")
	case !found || cause == "":
		cause = exit.Error()
	}
	return fmt.Errorf("the model is damaged or unreadable (assimp: %.200s)", strings.TrimSpace(cause))
}
