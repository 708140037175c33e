package fbx

import (
	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
)

// mostCompared bounds the search at a point where many faces meet and none agree, as at a cone's tip.
const mostCompared = 16

// welder gives one vertex to the corners at a point that agree in normal and UVs.
// Most exporters spell both out for every corner.
type welder struct {
	*piece
	layers [2]*layer
	// latest holds each point's newest vertex plus one.
	latest []uint32
	found  []weldedVertex
}

type weldedVertex struct {
	attributes
	point int32
	// earlier is the point's previous vertex plus one.
	earlier uint32
}

type attributes struct {
	normal mgl32.Vec3
	uv     [2]mgl32.Vec2
}

// weld returns the piece's vertices, and the one at each of the geometry's corners that it has.
func (p *piece) weld() (_ []assets.Vertex, vertexOf []uint32) {
	w := &welder{piece: p, latest: make([]uint32, len(p.points))}
	w.found = make([]weldedVertex, 0, min(4*len(p.faces), len(p.points)*5/4))
	for i, set := range p.sets {
		w.layers[i] = new(layer)
		if len(p.uvs) > 0 {
			w.layers[i] = &p.uvs[min(set, len(p.uvs)-1)]
		}
	}
	vertexOf = make([]uint32, len(p.corners))
	for _, face := range p.faces {
		for corner := p.starts[face]; corner < p.starts[face+1]; corner++ {
			vertexOf[corner] = w.vertex(new(p.place(int(face), corner)))
		}
	}
	return w.vertices(), vertexOf
}

func (w *welder) vertex(at *place) uint32 {
	var own attributes
	if normal := w.normals.at(at); len(normal) == 3 {
		own.normal = mgl32.Vec3(normal)
	}
	own.uv[0] = w.layers[0].uvAt(at)
	own.uv[1] = own.uv[0]
	if w.layers[1] != w.layers[0] {
		own.uv[1] = w.layers[1].uvAt(at)
	}
	point := at[byPoint]
	candidate := w.latest[point]
	for tries := 0; candidate != 0 && tries < mostCompared; tries++ {
		if w.found[candidate-1].attributes == own {
			return candidate - 1
		}
		candidate = w.found[candidate-1].earlier
	}
	w.found = append(w.found, weldedVertex{own, point, w.latest[point]})
	w.latest[point] = uint32(len(w.found))
	return uint32(len(w.found) - 1)
}

// vertices returns them in model space.
func (w *welder) vertices() []assets.Vertex {
	vertices := make([]assets.Vertex, len(w.found))
	assets.InChunks(len(vertices), func(first, end int) {
		for i := first; i < end; i++ {
			found := &w.found[i]
			v := &vertices[i]
			v.Normal = found.normal
			w.turns[min(int(found.point), len(w.turns)-1)].Apply(v)
			v.Position = w.posed[found.point]
			v.UV = found.uv
		}
	})
	return vertices
}
