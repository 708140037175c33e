package collada

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
	"patina/textures"
)

// The slots of a corner's key.
const (
	positionSlot = iota
	normalSlot
	colorSlot
	firstUVSlot
)

// stream is one attribute of a primitive.
type stream struct {
	values         []float32
	stride, offset int
}

func (p *primitive) hasFaces() bool {
	return slices.Contains([]string{"triangles", "polylist", "polygons", "tristrips", "trifans"}, p.XMLName.Local)
}

// width is how many indices a corner has.
func (p *primitive) width() int {
	width := 1
	for _, in := range p.Inputs {
		width = max(width, int(in.Offset)+1)
	}
	return width
}

func countWords(text string) (count int) {
	for range strings.FieldsSeq(text) {
		count++
	}
	return count
}

// countTriangles counts what the lists hold, since their count attributes may lie.
func (r *reader) countTriangles() (total int) {
	counts := map[*geometry]int{}
	for _, shown := range r.instances {
		if _, counted := counts[shown.geometry]; !counted {
			counts[shown.geometry] = shown.triangles()
		}
		total += counts[shown.geometry]
	}
	return total
}

func (g *geometry) triangles() (count int) {
	for _, p := range g.Mesh.Primitives {
		for _, list := range slices.Concat(p.Lists, p.Rims) {
			if corners := countWords(list) / p.width(); p.XMLName.Local == "triangles" {
				count += corners / 3
			} else {
				count += max(1, corners-2*max(1, countWords(p.Counts)))
			}
		}
	}
	return count
}

func (r *reader) readInstance(shown instance) error {
	for i := range shown.Mesh.Primitives {
		p := &shown.Mesh.Primitives[i]
		if !p.hasFaces() {
			continue
		}
		if len(p.Rims) > 0 {
			r.scene.Note("Holes in polygons were filled.")
		}
		mesh, err := shown.read(p)
		if err != nil {
			return err
		}
		mesh.Name, mesh.Surface = shown.name, r.surfaceFor(p.Material, shown.link)
		mesh.Transform(shown.place)
		r.scene.Meshes = append(r.scene.Meshes, mesh)
	}
	return nil
}

// streams finds a primitive's attributes, and counts its UV sets.
func (g *geometry) streams(p *primitive) (streams [len(assets.CornerKey{})]stream, uvSets int, err error) {
	var inputs []input
	for _, in := range p.Inputs {
		inputs = append(inputs, in)
		if in.Semantic == "VERTEX" {
			for _, shared := range g.Mesh.Vertices {
				shared.Offset = in.Offset
				inputs = append(inputs, shared)
			}
		}
	}
	slices.SortStableFunc(inputs, func(a, b input) int { return cmp.Compare(a.Set, b.Set) })
	for _, in := range inputs {
		slot, known := map[string]int{"POSITION": positionSlot, "NORMAL": normalSlot, "COLOR": colorSlot, "TEXCOORD": firstUVSlot + uvSets}[in.Semantic]
		if in.Semantic == "TEXCOORD" {
			uvSets++
		}
		if known && slot < len(streams) && streams[slot].stride == 0 {
			if streams[slot], err = g.open(in); err != nil {
				return streams, 0, err
			}
		}
	}
	if streams[positionSlot].stride < 3 {
		return streams, 0, errors.New("it has faces but no positions")
	}
	return streams, uvSets, nil
}

func (g *geometry) open(in input) (_ stream, err error) {
	at := slices.IndexFunc(g.Mesh.Sources, func(s source) bool { return s.ID == strings.TrimPrefix(in.Source, "#") })
	if at < 0 {
		return stream{}, fmt.Errorf("its source %q is missing", in.Source)
	}
	s := &g.Mesh.Sources[at]
	if s.values == nil {
		s.values, err = floats(s.Text)
	}
	return stream{s.values[min(max(s.Accessor.Offset, 0), len(s.values)):], max(s.Accessor.Stride, 1), int(in.Offset)}, err
}

func (g *geometry) read(p *primitive) (mesh assets.Mesh, err error) {
	streams, uvSets, err := g.streams(p)
	if err != nil {
		return mesh, err
	}
	var builder assets.Builder
	err = p.eachFace(func(corners ...[]int32) error {
		for _, corner := range corners {
			if err := addCorner(&builder, &streams, corner); err != nil {
				return err
			}
		}
		_, err := builder.EndFace()
		return err
	})
	if err != nil {
		return mesh, err
	}
	mesh = builder.Mesh()
	if mesh.UVSets = uvSets; streams[normalSlot].stride > 0 {
		mesh.MendNormals()
	} else {
		mesh.MakeNormals(assets.DefaultCrease)
	}
	return mesh, nil
}

func addCorner(builder *assets.Builder, streams *[len(assets.CornerKey{})]stream, corner []int32) error {
	var key assets.CornerKey
	for slot, s := range streams {
		if key[slot] = corner[s.offset]; s.stride == 0 || key[slot] < 0 || int(key[slot]) >= len(s.values)/s.stride {
			if slot == positionSlot {
				return fmt.Errorf("a face uses vertex %d of %d", key[slot], len(s.values)/s.stride)
			}
			key[slot] = -1 // exporters mark a corner without a UV so
		}
	}
	builder.Corner(key, func(v *assets.Vertex, color *mgl32.Vec3) {
		for slot, into := range [...][]float32{v.Position[:], v.Normal[:], color[:], v.UV[0][:], v.UV[1][:]} {
			if s := streams[slot]; key[slot] >= 0 {
				copy(into, s.values[int(key[slot])*s.stride:][:s.stride])
				if slot >= firstUVSlot {
					into[1] = 1 - into[1]
				}
			}
		}
		for i, stored := range color {
			if stored != 1 {
				color[i] = textures.ToLinear(textures.Saturate(stored))
			}
		}
	})
	return nil
}

// eachFace visits the corners of every face. A corner is one index for each input.
func (p *primitive) eachFace(visit func(corners ...[]int32) error) error {
	counts, err := integers(p.Counts)
	if err != nil {
		return err
	}
	for _, list := range slices.Concat(p.Lists, p.Rims) {
		indices, err := integers(list)
		if err != nil {
			return err
		}
		corners := slices.Collect(slices.Chunk(indices[:len(indices)-len(indices)%p.width()], p.width()))
		for face := 0; len(corners) >= 3 && err == nil; face++ {
			size := len(corners)
			switch p.XMLName.Local {
			case "tristrips":
				err, corners = visit(corners[face%2], corners[1-face%2], corners[2]), corners[1:]
				continue
			case "trifans":
				err, corners[1] = visit(corners[:3]...), corners[0]
				corners = corners[1:]
				continue
			case "triangles":
				size = 3
			case "polylist":
				if face >= len(counts) || counts[face] < 0 || int(counts[face]) > len(corners) {
					return errors.New("its list of faces does not match its corners")
				}
				size = int(counts[face])
			}
			err, corners = visit(corners[:size]...), corners[size:]
		}
		if err != nil {
			return err
		}
	}
	return nil
}
