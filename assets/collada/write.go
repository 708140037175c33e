package collada

import (
	"bufio"
	"fmt"
	"io"
	"strconv"

	"patina/assets"
)

// Write writes one part with its normals and both UV sets, and no material: the
// one shape of file that 0 A.D. takes.
func Write(to io.Writer, part assets.Part) error {
	w := bufio.NewWriter(to)
	fmt.Fprint(w, `<?xml version="1.0" encoding="utf-8"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
<asset><contributor><authoring_tool>Patina</authoring_tool></contributor>`+
		`<created>2000-01-01T00:00:00Z</created><modified>2000-01-01T00:00:00Z</modified><unit meter="1"/><up_axis>Y_UP</up_axis></asset>
<library_geometries><geometry id="mesh"><mesh>
`)
	writeSource(w, part, "positions", "XYZ", func(v *assets.Vertex) [3]float32 { return v.Position })
	writeSource(w, part, "normals", "XYZ", func(v *assets.Vertex) [3]float32 { return v.Normal })
	for set := range len(assets.Vertex{}.UV) {
		writeSource(w, part, fmt.Sprint("uv", set), "ST", func(v *assets.Vertex) [3]float32 {
			return [3]float32{v.UV[set][0], 1 - v.UV[set][1]}
		})
	}
	fmt.Fprintf(w, `<vertices id="vertices"><input semantic="POSITION" source="#positions"/></vertices>
<triangles count="%d">
<input semantic="VERTEX" source="#vertices" offset="0"/><input semantic="NORMAL" source="#normals" offset="0"/>
<input semantic="TEXCOORD" source="#uv0" offset="0" set="0"/><input semantic="TEXCOORD" source="#uv1" offset="0" set="1"/>
<p>`, len(part.Indices)/3)
	for _, vertex := range part.Indices {
		_, _ = w.Write(append(strconv.AppendUint(w.AvailableBuffer(), uint64(vertex), 10), ' '))
	}
	fmt.Fprint(w, `</p></triangles></mesh></geometry></library_geometries>
<library_visual_scenes><visual_scene id="scene"><node id="model"><instance_geometry url="#mesh"/></node>`+
		`</visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#scene"/></scene>
</COLLADA>
`)
	return w.Flush() // which reports the first write that failed
}

func writeSource(w *bufio.Writer, part assets.Part, id, axes string, field func(*assets.Vertex) [3]float32) {
	fmt.Fprintf(w, `<source id="%s"><float_array id="%[1]s-values" count="%d">`, id, len(axes)*len(part.Vertices))
	for i := range part.Vertices {
		values := field(&part.Vertices[i])
		for _, v := range values[:len(axes)] {
			_, _ = w.Write(append(strconv.AppendFloat(w.AvailableBuffer(), float64(v), 'f', -1, 32), ' '))
		}
	}
	fmt.Fprint(w, "</float_array><technique_common>")
	fmt.Fprintf(w, `<accessor source="#%s-values" count="%d" stride="%d">`, id, len(part.Vertices), len(axes))
	for _, axis := range axes {
		fmt.Fprintf(w, `<param name="%c" type="float"/>`, axis)
	}
	fmt.Fprint(w, "</accessor></technique_common></source>\n")
}
