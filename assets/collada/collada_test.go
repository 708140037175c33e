package collada

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
	"patina/assets/internal/scenetest"
)

// A floor of 100 cm a side, lifted by 200 cm, in a file with Z up.
const floor = `<?xml version="1.0" encoding="ISO-8859-1"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema"><asset><unit meter="0.01"/><up_axis>Z_UP</up_axis></asset>
<library_images><image id="i"><init_from>file://stone%20a.png</init_from></image></library_images>
<library_effects><effect id="e"><profile_COMMON>
<newparam sid="f"><surface><init_from>i</init_from></surface></newparam>
<newparam sid="s"><sampler2D><source>f</source></sampler2D></newparam>
<technique><phong><diffuse><texture texture="s"/></diffuse>
<shininess><float>20</float></shininess></phong></technique></profile_COMMON></effect></library_effects>
<library_materials><material id="m" name="Stone"><instance_effect url="#e"/></material></library_materials>
<library_geometries><geometry id="g"><mesh>
<source id="p"><float_array>0 0 0 100 0 0 100 100 0 0 100 0</float_array>
<technique_common><accessor stride="3"/></technique_common></source>
<source id="a"><float_array>0.25 0.25</float_array><technique_common><accessor stride="2"/></technique_common></source>
<source id="b"><float_array>0.5 1 0</float_array><technique_common><accessor stride="3"/></technique_common></source>
<vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
<polylist material="x"><input semantic="VERTEX" source="#v" offset="0"/>
<input semantic="TEXCOORD" source="#b" offset="1" set="2"/><input semantic="TEXCOORD" source="#a" offset="1" set="1"/>
<vcount>4</vcount><p>0 0 1 0 2 0 3 0</p></polylist></mesh></geometry></library_geometries>
<library_nodes><node id="n" name="Floor"><instance_geometry url="#g"><bind_material><technique_common>
<instance_material symbol="x" target="#m"/></technique_common></bind_material></instance_geometry></node></library_nodes>
<library_visual_scenes><visual_scene id="w"><node id="top"><translate>0 0 200</translate><rotate>0 0 1 90</rotate>
<instance_node url="#n"/></node></visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#w"/></scene></COLLADA>`

func TestEveryKindOfFaceGivesTheFloor(t *testing.T) {
	for kind, corners := range map[string]string{
		"polylist": "0 0 1 0 2 0 3 0", "polygons": "0 0 1 0 2 0 3 0", "trifans": "0 0 1 0 2 0 3 0",
		"tristrips": "0 0 1 0 3 0 2 0", "triangles": "0 0 1 0 2 0\r\n\t0 0 2 0 3 0",
	} {
		text := "\ufeff" + strings.NewReplacer("polylist", kind, "0 0 1 0 2 0 3 0", corners).Replace(floor)
		scene := scenetest.Must(t)(Read([]byte(text), "dir"))
		mesh := scene.Meshes[0]
		low := scene.Model().Bounds().Low
		scenetest.Near(t, kind+" facing", scenetest.Facing(t, mesh), mgl32.Vec3{0, 1, 0})
		scenetest.Near(t, kind+" corner", low, mgl32.Vec3{-1, 2, -1})
		if mesh.UVSets != 2 || mesh.Vertices[0].UV != [2]mgl32.Vec2{{0.25, 0.75}, {0.5, 0}} {
			t.Errorf("%s has %d UV sets: %v", kind, mesh.UVSets, mesh.Vertices[0].UV)
		}
		s := scene.Materials[mesh.Material]
		if s.Name != "Stone" || s.Power != 20 || s.Color.Image.Path != filepath.Join("dir", "stone a.png") {
			t.Errorf("%s uses %+v", kind, s)
		}
	}
}

func TestAPropPointCarriesWhatHangsOnIt(t *testing.T) {
	point := scenetest.Must(t)(ReadUnscaled([]byte(strings.Replace(floor, `id="top"`, `name="prop_flag"`, 1)), "")).Points["flag"]
	scenetest.Near(t, "a corner of the prop", mgl32.TransformCoordinate(mgl32.Vec3{1, 5, 0}, point), mgl32.Vec3{0, 205, -1})
}

func TestASkinIsPlacedByItsBindShapeAndInBlenderByItsArmatureToo(t *testing.T) {
	for tool, corner := range map[string]mgl32.Vec3{"Maya": {3, 0, -1}, "Blender 3.4.1": {-1, 2, -4}} {
		text := strings.NewReplacer(
			"<asset>", "<asset><contributor><authoring_tool>"+tool+"</authoring_tool></contributor>",
			`instance_geometry url="#g"`, `instance_controller url="#c"`, "instance_geometry", "instance_controller",
			"<library_nodes>", `<library_controllers><controller id="c"><skin source="#g">
<bind_shape_matrix>1 0 0 300 0 1 0 0 0 0 1 0 0 0 0 1</bind_shape_matrix></skin></controller></library_controllers><library_nodes>`,
		).Replace(floor)
		low := scenetest.Must(t)(Read([]byte(text), "")).Model().Bounds().Low
		scenetest.Near(t, tool+"'s corner", low, corner)
	}
}

func TestBadFilesNameTheirCause(t *testing.T) {
	for cause, text := range map[string]string{
		"nest without end": strings.Replace(floor, `name="Floor">`, `><instance_node url="#n"/>`, 1),
		"vertex 7 of 4":    strings.Replace(floor, "<p>0", "<p>7", 1),
		"does not match":   strings.Replace(floor, "<vcount>4", "<vcount>5", 1),
		"not COLLADA":      floor[:900],
	} {
		if _, err := Read([]byte(text), ""); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}

func FuzzRead(f *testing.F) {
	scenetest.Fuzz(f, []byte(floor), func(data []byte) (*assets.Scene, error) { return Read(data, "nowhere") })
}
