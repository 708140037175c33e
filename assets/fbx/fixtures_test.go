package fbx

import (
	"fmt"
	"strings"
	"testing"

	"patina/assets"
	"patina/assets/internal/scenetest"
)

// textFile is a text FBX in metres. Each link is "from to", or "from to property".
func textFile(settings, objects string, links ...string) []byte {
	var connections strings.Builder
	for _, link := range links {
		if ends := strings.SplitN(link, " ", 3); len(ends) == 3 {
			fmt.Fprintf(&connections, "C: \"OP\",%s,%s, %q\n", ends[0], ends[1], ends[2])
		} else {
			fmt.Fprintf(&connections, "C: \"OO\",%s,%s\n", ends[0], ends[1])
		}
	}
	return fmt.Appendf(nil, `; FBX 7.5.0 project file
FBXHeaderExtension: {
	FBXVersion: 7500
	Creator: "FBX SDK"
}
GlobalSettings: { %s }
Objects: {
%s
}
Connections: {
%s}
`, props("UnitScaleFactor=100;"+settings), objects, connections.String())
}

// props turns "name=values;name=values" into a list of properties.
func props(list string) string {
	text := "Properties70: {\n"
	for property := range strings.SplitSeq(list, ";") {
		if name, values, found := strings.Cut(property, "="); found {
			text += fmt.Sprintf("P: %q, \"\", \"\", \"\",%s\n", strings.TrimSpace(name), values)
		}
	}
	return text + "}\n"
}

func array(name, numbers string) string {
	return fmt.Sprintf("%s: *%d {\na: %s\n}\n", name, strings.Count(numbers, ",")+1, numbers)
}

func element(kind, name, mapping string, arrays ...string) string {
	reference := "Direct"
	if len(arrays) > 1 {
		reference = "IndexToDirect"
	}
	return fmt.Sprintf("LayerElement%s: 0 {\nName: %q\nMappingInformationType: %q\nReferenceInformationType: %q\n%s}\n",
		kind, name, mapping, reference, strings.Join(arrays, ""))
}

func thing(class string, id int, name, kind string, fields ...string) string {
	return fmt.Sprintf("%s: %d, \"%s::%s\", %q {\n%s}\n", class, id, class, name, kind, strings.Join(fields, "\n"))
}

// square has the ID 1. It runs from the origin to (1, 1, 0), and faces +Z.
func square(fields ...string) string {
	shape := []string{array("Vertices", "0,0,0,1,0,0,1,1,0,0,1,0"), array("PolygonVertexIndex", "0,1,2,-4")}
	return thing("Geometry", 1, "", "Mesh", append(shape, fields...)...)
}

var squareUVs = element("UV", "map1", "ByPolygonVertex", array("UV", "0,0,1,0,1,1,0,1"))

// roof has the ID 1. It is two quads that meet at a right angle along Z.
func roof(fields ...string) string {
	shape := []string{
		array("Vertices", "-1,0,0,-1,0,1,0,1,1,0,1,0,1,0,1,1,0,0"), array("PolygonVertexIndex", "0,1,2,-4,3,2,4,-6"),
		array("Edges", "0,1,2,3,5,6,7"),
	}
	return thing("Geometry", 1, "", "Mesh", append(shape, fields...)...)
}

func model(id int, name, properties string) string {
	return thing("Model", id, name, "Mesh", props(properties))
}

func texture(id int, file, properties string) string {
	return thing("Texture", id, file, "", fmt.Sprintf("RelativeFilename: \"%s\"\n", file), props(properties))
}

func read(t testing.TB, file []byte) *assets.Scene {
	t.Helper()
	return scenetest.Must(t)(Read(file, "dir", ""))
}

// rigged is a little of everything: two instances of a skinned and morphed mesh, with two materials and two UV sets.
var rigged = textFile("", roof(
	element("Normal", "", "ByPolygon", array("Normals", "-1,1,0,1,1,0")),
	element("UV", "first", "ByVertice", array("UV", "0,0,0,1,0.5,1,0.5,0,1,1,1,0")),
	element("UV", "light", "ByPolygonVertex", array("UV", "0,0,0,0.5,0.5,0.5,0.5,0"), array("UVIndex", "0,1,2,3,0,1,2,3")),
	element("Color", "", "ByPolygon", array("Colors", "1,0,0,1,0,0.5,0,1")),
	element("Smoothing", "", "ByEdge", array("Smoothing", "1,1,0,1,1,1,1")),
	element("Material", "", "ByPolygon", array("Materials", "1,0")),
)+model(2, "Left", "Lcl Scaling=-1,1,1")+model(3, "Right", `Lcl Translation=3,0,0;Notes="C:\Users\me\secret.txt"`)+
	thing("Model", 4, "Bone", "LimbNode", props("Lcl Rotation=0,0,10"))+
	thing("Deformer", 5, "", "Skin")+
	thing("Deformer", 6, "", "Cluster", array("Indexes", "2,3"), array("Weights", "1,1"), array("Transform", identity))+
	thing("Deformer", 7, "", "BlendShape")+thing("Deformer", 8, "Smile", "BlendShapeChannel", props("DeformPercent=0"))+
	thing("Geometry", 9, "Smile", "Shape", array("Indexes", "0"), array("Vertices", "0,0,1"))+
	thing("Material", 10, "Slate", "")+thing("Material", 11, "Lead", "")+texture(12, `D:\art\slate.png`, ""),
	"1 2", "1 3", "3 2", "5 1", "6 5", "4 6", "7 1", "8 7", "9 8", "10 2", "11 2", "10 3", "11 3", "12 10 DiffuseColor")

const identity = "1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1"

// oldFile is FBX 6.1, whose meshes are in their nodes and whose textures are in layers.
const oldFile = `; FBX 6.1.0 project file
Objects: {
	Model: "Model::Sign", "Mesh" {
		Properties60: {
			Property: "Lcl Translation", "Lcl Translation", "A",100,0,0
		}
		Vertices: 0,0,0,100,0,0
		,100,100,0,0,100,0
		PolygonVertexIndex: 0,1,2,-4
		LayerElementTexture: 0 {
			MappingInformationType: "AllSame"
			TextureId: 0
		}
	}
	Material: "Material::Paint", "" {
	}
	Texture: "Texture::Paint", "" {
		RelativeFilename: "maps\paint.png"
	}
}
Connections: {
	Connect: "OO", "Material::Paint", "Model::Sign"
	Connect: "OO", "Texture::Paint", "Model::Sign"
}
`
