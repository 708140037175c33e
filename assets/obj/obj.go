// Package obj reads Wavefront OBJ with its MTL materials.
package obj

import (
	"cmp"
	"encoding/hex"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"patina/assets"
	"patina/textures"
)

type reader struct {
	scene                      assets.Scene
	path                       string
	finder                     assets.Finder
	fromBlender                bool
	positions, normals, colors []mgl32.Vec3
	uvs                        []mgl32.Vec2
	libraries                  []string

	key       partKey
	smoothing uint32
	smoothed  bool
	parts     []*part
	byKey     map[partKey]*part
}

// partKey names the faces of one object or group that use one material.
type partKey struct{ name, material string }

type part struct {
	assets.Builder
	partKey
	groups             []uint32
	hasUVs, hasNormals bool
}

// Read reads the OBJ file that lies at path.
func Read(data []byte, path string) (*assets.Scene, error) {
	text := textOf(data)
	// Each triangle takes two bytes at the least.
	if len(text) > 2*assets.MaxTriangles && countTriangles(text) > assets.MaxTriangles {
		return nil, assets.ErrTooManyTriangles
	}
	r := &reader{path: path, fromBlender: isFromBlender(text), byKey: map[partKey]*part{}}
	for l := range lines(text) {
		if err := r.read(l); err != nil {
			return nil, fmt.Errorf("line %d: %w", l.number, err)
		}
	}
	r.readLibraries()
	for _, p := range r.parts {
		r.scene.Meshes = append(r.scene.Meshes, r.finish(p))
	}
	r.whitenUnderVertexColors()
	r.addNodes()
	return r.scene.Checked()
}

func countTriangles(text string) (count int) {
	for l := range lines(text) {
		if l.keyword == "f" {
			for range l.values() {
				count++
			}
			count -= 2
		}
	}
	return count
}

func (r *reader) read(l line) (err error) {
	var v [7]float64
	switch l.keyword {
	case "v":
		count, err := l.numbers(v[:], 3)
		if r.positions == nil {
			r.scene.Offset = assets.OffsetFor(mgl64.Vec3(v[:3]))
		}
		r.positions = append(r.positions, narrow(mgl64.Vec3(v[:3]).Sub(r.scene.Offset)))
		if count >= 6 {
			r.addColor(len(r.positions)-1, narrow(mgl64.Vec3(v[3:6])))
		}
		return err
	case "vn":
		_, err = l.numbers(v[:3], 3)
		r.normals = append(r.normals, narrow(mgl64.Vec3(v[:3])))
	case "vt":
		_, err = l.numbers(v[:2], 1)
		r.uvs = append(r.uvs, mgl32.Vec2{float32(v[0]), 1 - float32(v[1])})
	case "f":
		return r.readFace(l)
	case "o", "g":
		// Blender names each object's material afresh, and says nothing of one that has none.
		r.key.name = l.rest
		if r.fromBlender && l.keyword == "o" {
			r.key.material = ""
		}
	case "usemtl":
		r.key.material = l.rest
	case "mtllib":
		r.libraries = append(r.libraries, l.rest)
	case "s":
		group, _ := strconv.ParseUint(strings.Replace(strings.ToLower(l.rest), "on", "1", 1), 10, 32)
		r.smoothing = uint32(group)
		r.smoothed = true
	case "#mrgb":
		// ZBrush's polypaint: a mask byte and a colour for each vertex in turn.
		paint, _ := hex.DecodeString(l.rest)
		for ; len(paint) >= 4; paint = paint[4:] {
			r.addColor(len(r.colors), mgl32.Vec3{float32(paint[1]), float32(paint[2]), float32(paint[3])}.Mul(1.0/255))
		}
	case "l", "p", "curv", "surf":
		r.scene.LeaveOut("Points, lines and curves were left out.")
	}
	return err
}

// addColor takes sRGB on a scale of 1 or of 255.
func (r *reader) addColor(vertex int, color mgl32.Vec3) {
	if max(color[0], color[1], color[2]) > 1.5 {
		color = color.Mul(1.0 / 255)
	}
	for len(r.colors) <= vertex {
		r.colors = append(r.colors, mgl32.Vec3{1, 1, 1})
	}
	for i, v := range color {
		r.colors[vertex][i] = textures.ToLinear(textures.Saturate(v))
	}
}

func (r *reader) readFace(l line) error {
	p := r.byKey[r.key]
	if p == nil {
		p = &part{partKey: r.key}
		r.byKey[r.key] = p
		r.parts = append(r.parts, p)
	}
	for word := range l.values() {
		key, err := r.parseCorner(word)
		if err != nil {
			return err
		}
		p.Corner(key, func(v *assets.Vertex, color *mgl32.Vec3) {
			v.Position = r.positions[key[0]-1]
			if int(key[0]) <= len(r.colors) {
				*color = r.colors[key[0]-1]
			}
			if key[1] > 0 {
				v.UV[0] = r.uvs[key[1]-1]
				p.hasUVs = true
			}
			if key[2] > 0 {
				v.Normal = r.normals[key[2]-1]
				p.hasNormals = true
			}
		})
	}
	triangles, err := p.EndFace()
	for range triangles {
		p.groups = append(p.groups, r.smoothing)
	}
	return err
}

var cornerFields = [...]string{"vertex", "texture coordinate", "normal"}

// parseCorner reads position/uv/normal. The key counts from 1, with 0 for none.
func (r *reader) parseCorner(word string) (key assets.CornerKey, err error) {
	rest := word
	for i, count := range [...]int{len(r.positions), len(r.uvs), len(r.normals)} {
		var field string
		field, rest, _ = strings.Cut(rest, "/")
		if i > 0 && (field == "" || field == "0" || count == 0) {
			continue
		}
		index, err := strconv.Atoi(field)
		if err != nil {
			return key, fmt.Errorf("%.40q is not a face's corner", word)
		}
		if index < 0 {
			index += count + 1
		}
		if index < 1 || index > count {
			return key, fmt.Errorf("a face uses %s %s of %d", cornerFields[i], field, count)
		}
		key[i] = int32(index)
	}
	return key, nil
}

func (r *reader) finish(p *part) assets.Mesh {
	mesh := p.Mesh()
	mesh.Name = cmp.Or(p.name, p.material, strings.TrimSuffix(filepath.Base(r.path), filepath.Ext(r.path)))
	if p.hasUVs {
		mesh.UVSets = 1
	}
	switch {
	case p.hasNormals:
		mesh.RepairNormals()
	case r.smoothed:
		mesh.MakeGroupNormals(p.groups)
	default:
		mesh.MakeNormals(assets.DefaultCrease)
	}
	mesh.Material = assets.NoMaterial
	if p.material != "" {
		described := len(r.scene.Materials)
		mesh.Material = r.findMaterial(p.material)
		if mesh.Material == described {
			r.scene.LeaveOut("Materials that no MTL file describes start plain.")
		}
		mesh.ColorsAreMasks = r.scene.Materials[mesh.Material].Color.Image != nil
	}
	return mesh
}

// addNodes keeps an object of several materials in one piece.
func (r *reader) addNodes() {
	numbers := map[string]int{}
	for i := range r.scene.Meshes {
		mesh := &r.scene.Meshes[i]
		if _, seen := numbers[mesh.Name]; !seen {
			numbers[mesh.Name] = len(r.scene.Nodes)
			r.scene.Nodes = append(r.scene.Nodes, assets.Node{Name: mesh.Name, Parent: assets.NoParent, Local: mgl32.Ident4()})
		}
		mesh.Origin.Node = numbers[mesh.Name]
	}
}

// whitenUnderVertexColors serves scans and sculpts, which carry their whole
// colour in the vertices. A material that an uncoloured mesh uses too keeps its own.
func (r *reader) whitenUnderVertexColors() {
	colored, plain := map[int]bool{}, map[int]bool{}
	for _, mesh := range r.scene.Meshes {
		if mesh.Colors != nil {
			colored[mesh.Material] = true
		} else {
			plain[mesh.Material] = true
		}
	}
	for i := range r.scene.Materials {
		if s := &r.scene.Materials[i]; colored[i] && !plain[i] && s.Color.Image == nil {
			s.Color = assets.Constant(1)
		}
	}
}

// findMaterial finds a material by its name, or failing that in other case and spacing, or adds it.
func (r *reader) findMaterial(name string) int {
	loosely := func(name string) string { return strings.ToLower(strings.Join(strings.Fields(name), " ")) }
	at := slices.IndexFunc(r.scene.Materials, func(s assets.SourceMaterial) bool { return s.Name == name })
	if at < 0 {
		at = slices.IndexFunc(r.scene.Materials, func(s assets.SourceMaterial) bool { return loosely(s.Name) == loosely(name) })
	}
	if at < 0 {
		at = len(r.scene.Materials)
		r.scene.Materials = append(r.scene.Materials, assets.NewSourceMaterial(name))
	}
	return at
}
