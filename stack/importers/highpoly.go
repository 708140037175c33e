package importers

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"patina/assets"
	"patina/stack/project"
	"patina/stack/samples"
)

// ReadHighPoly reads a model's high-poly, and its cage unless that has no path. It makes
// no UVs and reads no pictures, so millions of triangles open quickly.
func ReadHighPoly(ctx context.Context, highPath, cagePath string, model *assets.Model) (high, cage *assets.Scene, err error) {
	high, err = readBeside(ctx, highPath, model)
	if err == nil && cagePath != "" {
		cage, err = readBeside(ctx, cagePath, model)
	}
	return high, cage, err
}

// readBeside reads a scene into a model's space, without its hulls and coarser levels.
func readBeside(ctx context.Context, source string, model *assets.Model) (*assets.Scene, error) {
	scene, err := readGeometry(ctx, source)
	if err != nil {
		return nil, err
	}
	scene.SetOffset(model.Offset)
	scene.Meshes = slices.DeleteFunc(scene.Meshes, func(m assets.Mesh) bool {
		return m.Role.Hull || m.Role.LOD > 0 || len(m.Indices) == 0
	})
	if len(scene.Meshes) == 0 {
		return nil, fmt.Errorf("%s: it has no triangles to bake from", source)
	}
	return scene, nil
}

func readGeometry(ctx context.Context, source string) (*assets.Scene, error) {
	if extension(source) != project.Extension && !slices.Contains(samples.Names, source) {
		return ReadScene(ctx, source)
	}
	doc, _, err := Open(ctx, source)
	if err != nil {
		return nil, err
	}
	scene := &assets.Scene{Nodes: doc.Model.Nodes, Offset: doc.Model.Offset}
	for i, part := range doc.Model.Parts {
		scene.Meshes = append(scene.Meshes, assets.Mesh{Part: part, Material: doc.Parts[i].Material, Role: doc.RoleOf(i)})
	}
	return scene, nil
}

var (
	lowEnding  = regexp.MustCompile(`(?i)[-_ .]?(low[-_ ]?poly|low)$|[-_ .](lp|lo)$`)
	highEnding = regexp.MustCompile(`(?i)[-_ .]?(high[-_ ]?poly|high)$|[-_ .](hp|hi)$`)
)

// HighPolyOf returns the file beside a model that is named as its high-poly, or "".
// That is crate_high.fbx for crate_low.fbx or crate.fbx.
func HighPolyOf(path string) string {
	if !isModel(path) {
		return ""
	}
	name := lowEnding.ReplaceAllString(stem(path), "")
	entries, _ := os.ReadDir(filepath.Dir(path))
	for _, entry := range entries {
		other := stem(entry.Name())
		if isModel(entry.Name()) && highEnding.MatchString(other) && strings.EqualFold(highEnding.ReplaceAllString(other, ""), name) {
			return filepath.Join(filepath.Dir(path), entry.Name())
		}
	}
	return ""
}
