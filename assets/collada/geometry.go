package collada

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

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

var semanticSlots = map[string]int{"POSITION": positionSlot, "NORMAL": normalSlot, "COLOR": colorSlot, "TEXCOORD": firstUVSlot}

// stream is one attribute of a primitive.
type stream struct {
	values         []float64
	stride, offset int
	// origin is taken from each value before it is narrowed.
	origin mgl64.Vec3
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
		lists := slices.Clone(p.Lists)
		for _, polygon := range p.Holed {
			lists = append(append(lists, polygon.Rim), polygon.Holes...)
		}
		for _, list := range lists {
			corners := countWords(list) / p.width()
			if p.XMLName.Local == "triangles" {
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
		mesh, origin, err := shown.read(p)
		if err != nil {
			return err
		}
		mesh.Name = shown.name
		mesh.Material = r.materialFor(p.Material, shown.link)
		mesh.ColorsAreMasks = mesh.Material != assets.NoMaterial
		mesh.Origin.Node = shown.node
		place := shown.place.Mul4(mgl64.Translate3D(origin.Elem()))
		if r.scene.Meshes == nil {
			r.scene.Offset = assets.OffsetFor(place.Col(3).Vec3())
		}
		mesh.Transform(r.scene.InModelSpace(place))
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
		slot, known := semanticSlots[in.Semantic]
		if in.Semantic == "TEXCOORD" {
			slot += uvSets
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
		s.values, err = floats[float64](s.Text)
	}
	first := min(max(s.Accessor.Offset, 0), len(s.values))
	return stream{values: s.values[first:], stride: max(s.Accessor.Stride, 1), offset: int(in.Offset)}, err
}

// read returns a mesh whose positions are measured from an origin, which is zero unless they lie far out.
func (g *geometry) read(p *primitive) (mesh assets.Mesh, origin mgl64.Vec3, err error) {
	streams, uvSets, err := g.streams(p)
	if err != nil {
		return mesh, origin, err
	}
	if positions := &streams[positionSlot]; len(positions.values) >= 3 {
		origin = assets.OffsetFor(mgl64.Vec3(positions.values))
		positions.origin = origin
	}
	var builder assets.Builder
	err = p.eachFace(streams[positionSlot], func(corners ...[]int32) error {
		for _, corner := range corners {
			if err := addCorner(&builder, &streams, corner); err != nil {
				return err
			}
		}
		_, err := builder.EndFace()
		return err
	})
	if err != nil {
		return mesh, origin, err
	}
	mesh = builder.Mesh()
	mesh.UVSets = uvSets
	if streams[normalSlot].stride > 0 {
		mesh.RepairNormals()
	} else {
		mesh.MakeNormals(assets.DefaultCrease)
	}
	return mesh, origin, nil
}

func addCorner(builder *assets.Builder, streams *[len(assets.CornerKey{})]stream, corner []int32) error {
	var key assets.CornerKey
	for slot, s := range streams {
		key[slot] = corner[s.offset]
		if s.stride == 0 || key[slot] < 0 || int(key[slot]) >= len(s.values)/s.stride {
			if slot == positionSlot {
				return fmt.Errorf("a face uses vertex %d of %d", key[slot], len(s.values)/s.stride)
			}
			key[slot] = -1 // exporters mark a corner without a UV so
		}
	}
	builder.Corner(key, func(v *assets.Vertex, color *mgl32.Vec3) {
		for slot, into := range [...][]float32{v.Position[:], v.Normal[:], color[:], v.UV[0][:], v.UV[1][:]} {
			if key[slot] < 0 {
				continue
			}
			s := streams[slot]
			for i := range min(len(into), s.stride) {
				into[i] = float32(s.values[int(key[slot])*s.stride+i] - s.origin[i])
			}
			if slot >= firstUVSlot {
				into[1] = 1 - into[1] // V runs up in the file and down here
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

// eachFace visits the corners of every face.
func (p *primitive) eachFace(positions stream, visit func(corners ...[]int32) error) error {
	counts, err := integers(p.Counts)
	if err != nil {
		return err
	}
	for _, polygon := range p.Holed {
		outline, err := p.outlineOf(polygon, positions)
		if err == nil && outline != nil {
			err = visit(outline...)
		}
		if err != nil {
			return err
		}
	}
	for _, list := range p.Lists {
		corners, err := p.cornersOf(list)
		if err != nil {
			return err
		}
		if err := eachFaceOf(p.XMLName.Local, corners, counts, visit); err != nil {
			return err
		}
	}
	return nil
}

// eachFaceOf cuts one list of corners into faces, as the kind of primitive says.
func eachFaceOf(kind string, corners [][]int32, counts []int32, visit func(corners ...[]int32) error) (err error) {
	for face := 0; len(corners) >= 3 && err == nil; face++ {
		used := 1
		switch kind {
		case "tristrips":
			if face%2 == 0 {
				err = visit(corners[0], corners[1], corners[2])
			} else {
				err = visit(corners[1], corners[0], corners[2])
			}
		case "trifans":
			err = visit(corners[:3]...)
			corners[1] = corners[0] // the hub starts the next triangle too
		case "triangles":
			used = 3
			err = visit(corners[:used]...)
		case "polylist":
			if face >= len(counts) || counts[face] < 0 || int(counts[face]) > len(corners) {
				return errors.New("its list of faces does not match its corners")
			}
			used = int(counts[face])
			err = visit(corners[:used]...)
		default:
			used = len(corners)
			err = visit(corners...)
		}
		corners = corners[used:]
	}
	return err
}
