package collada

import (
	"encoding/xml"
	"fmt"
	"strconv"
	"strings"
)

type document struct {
	XMLName xml.Name `xml:"COLLADA"`
	Tool    string   `xml:"asset>contributor>authoring_tool"`
	UpAxis  string   `xml:"asset>up_axis"`
	Unit    struct {
		Meter string `xml:"meter,attr"`
	} `xml:"asset>unit"`
	Images      []image      `xml:"library_images>image"`
	Materials   []material   `xml:"library_materials>material"`
	Effects     []effect     `xml:"library_effects>effect"`
	Geometries  []geometry   `xml:"library_geometries>geometry"`
	Controllers []controller `xml:"library_controllers>controller"`
	Nodes       []node       `xml:"library_nodes>node"`
	Scenes      []node       `xml:"library_visual_scenes>visual_scene"`
	Scene       link         `xml:"scene>instance_visual_scene"`
}

type element struct {
	ID   string `xml:"id,attr"`
	Name string `xml:"name,attr"`
}

func (e element) id() string { return e.ID }

// byID indexes elements by the URLs that name them.
func byID[T interface{ id() string }](list []T) map[string]*T {
	index := make(map[string]*T, 2*len(list))
	for i := range list {
		id := list[i].id()
		index[id] = &list[i]
		index["#"+id] = &list[i]
	}
	return index
}

type link struct {
	URL      string `xml:"url,attr"`
	Source   string `xml:"source,attr"`
	Bindings []struct {
		Symbol string `xml:"symbol,attr"`
		Target string `xml:"target,attr"`
	} `xml:"bind_material>technique_common>instance_material"`
}

type node struct {
	element
	Nodes       []node `xml:"node"`
	Instances   []link `xml:"instance_node"`
	Geometries  []link `xml:"instance_geometry"`
	Controllers []link `xml:"instance_controller"`
	// Steps holds the transforms, whose order matters, among all else.
	Steps []struct {
		XMLName xml.Name
		Text    string `xml:",chardata"`
	} `xml:",any"`
}

type controller struct {
	element
	Skin struct {
		Source    string `xml:"source,attr"`
		BindShape string `xml:"bind_shape_matrix"`
	} `xml:"skin"`
	Morph link `xml:"morph"`
}

type geometry struct {
	element
	Mesh struct {
		Sources    []source    `xml:"source"`
		Vertices   []input     `xml:"vertices>input"`
		Primitives []primitive `xml:",any"`
	} `xml:"mesh"`
}

type source struct {
	element
	Text     string `xml:"float_array"`
	Accessor struct {
		Stride int `xml:"stride,attr"`
		Offset int `xml:"offset,attr"`
	} `xml:"technique_common>accessor"`
	values []float64
}

type input struct {
	Semantic string `xml:"semantic,attr"`
	Source   string `xml:"source,attr"`
	Offset   uint8  `xml:"offset,attr"`
	Set      int    `xml:"set,attr"`
}

type primitive struct {
	XMLName  xml.Name
	Material string         `xml:"material,attr"`
	Inputs   []input        `xml:"input"`
	Counts   string         `xml:"vcount"`
	Lists    []string       `xml:"p"`
	Holed    []holedPolygon `xml:"ph"`
}

type image struct {
	element
	From struct {
		Text string `xml:",chardata"`
		Ref  string `xml:"ref"`
	} `xml:"init_from"`
}

type material struct {
	element
	Effect link `xml:"instance_effect"`
}

type effect struct {
	element
	Params    []param `xml:"profile_COMMON>newparam"`
	Technique struct {
		Phong    *shading `xml:"phong"`
		Blinn    *shading `xml:"blinn"`
		Lambert  *shading `xml:"lambert"`
		Constant *shading `xml:"constant"`
		Bump     slot     `xml:"extra>technique>bump"`
	} `xml:"profile_COMMON>technique"`
}

type param struct {
	SID     string `xml:"sid,attr"`
	Surface string `xml:"surface>init_from"`
	Sampler string `xml:"sampler2D>source"`
	Image   link   `xml:"sampler2D>instance_image"`
}

type shading struct {
	Emission     slot `xml:"emission"`
	Diffuse      slot `xml:"diffuse"`
	Specular     slot `xml:"specular"`
	Shininess    slot `xml:"shininess"`
	Transparent  slot `xml:"transparent"`
	Transparency slot `xml:"transparency"`
	IOR          slot `xml:"index_of_refraction"`
}

type slot struct {
	Opaque  string `xml:"opaque,attr"`
	Color   string `xml:"color"`
	Float   string `xml:"float"`
	Texture struct {
		Name string `xml:"texture,attr"`
	} `xml:"texture"`
}

// floats takes decimal commas too, which exporters write in some locales.
func floats[T float32 | float64](text string) (values []T, err error) {
	for word := range strings.FieldsSeq(text) {
		v, err := strconv.ParseFloat(strings.Replace(word, ",", ".", 1), 64)
		// 3ds Max spells NaN as -1.#IND00, in normals and UVs that nothing uses.
		if err != nil && !strings.Contains(word, "#") {
			return nil, fmt.Errorf("%.40q is not a number", word)
		}
		values = append(values, T(v))
	}
	return values, nil
}

func integers(text string) (values []int32, err error) {
	for word := range strings.FieldsSeq(text) {
		v, err := strconv.ParseInt(word, 10, 32)
		if err != nil {
			return nil, fmt.Errorf("%.40q is not an index", word)
		}
		values = append(values, int32(v))
	}
	return values, nil
}
