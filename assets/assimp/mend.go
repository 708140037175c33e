package assimp

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
)

// mend undoes what a model loses by passing through glTF.
func mend(scene *assets.Scene, path string) {
	extension := strings.ToLower(filepath.Ext(path))
	if extension == ".gltf" || extension == ".glb" {
		return
	}
	for i := range scene.Surfaces {
		mendSurface(&scene.Surfaces[i])
	}
	switch extension {
	case ".stl", ".ply":
		for i := range scene.Meshes {
			if mesh := &scene.Meshes[i]; mesh.Surface != assets.NoSurface && scene.Surfaces[mesh.Surface].Color.Image == nil {
				mesh.Surface = assets.NoSurface // these have no materials, so it is one that assimp made up
			}
		}
	case ".fbx":
		metres := float32(centimetresPerUnit(path) / 100)
		for i := range scene.Meshes {
			scene.Meshes[i].Transform(mgl32.Scale3D(metres, metres, metres))
		}
	}
}

// mendSurface reads a Phong material as one. assimp passes its specular colour
// off as a measured one, by which any white highlight would be metal.
func mendSurface(s *assets.Surface) {
	if s.Color.Image != nil {
		s.Color.Factor = mgl32.Vec3{1, 1, 1}
	}
	if s.Workflow == assets.SpecGloss {
		s.Workflow, s.Skinless = assets.DiffuseSpecular, s.Specular.Image == nil
		s.Roughness = assets.Input{Factor: s.Roughness.Factor}
		if s.Specular.Image == nil {
			s.Workflow, s.Specular = assets.MetalRough, assets.Constant(1)
		}
	}
}

// centimetresPerUnit finds the unit that an FBX states near its start, and that assimp ignores.
func centimetresPerUnit(path string) (unit float64) {
	file, err := os.Open(path)
	if err != nil {
		return 1
	}
	defer file.Close()
	head, _ := io.ReadAll(io.LimitReader(file, 1<<20))
	_, property, _ := bytes.Cut(head, []byte("UnitScaleFactor"))
	property = property[:min(len(property), 64)]
	if _, value, isBinary := bytes.Cut(property, []byte("\x00D")); isBinary && len(value) >= 8 {
		unit = math.Float64frombits(binary.LittleEndian.Uint64(value))
	} else {
		line, _, _ := bytes.Cut(property, []byte("\n"))
		_, _ = fmt.Sscan(string(line[bytes.LastIndexByte(line, ',')+1:]), &unit)
	}
	if !(unit > 1e-6 && unit < 1e6) {
		return 1
	}
	return unit
}
