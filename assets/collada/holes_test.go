package collada

import "testing"

func TestAPolygonKeepsItsHole(t *testing.T) {
	scene, err := Read([]byte(`<COLLADA><library_geometries><geometry id="g"><mesh>
<source id="p"><float_array>0 0 0 3 0 0 3 3 0 0 3 0 1 1 0 2 1 0 2 2 0 1 2 0</float_array>
<technique_common><accessor stride="3"/></technique_common></source>
<vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
<polygons><input semantic="VERTEX" source="#v" offset="0"/><ph><p>0 1 2 3</p><h>4 5 6 7</h></ph></polygons>
</mesh></geometry></library_geometries>
<library_visual_scenes><visual_scene id="s"><node><instance_geometry url="#g"/></node></visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#s"/></scene></COLLADA>`), t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	var area float32
	for triangle := range scene.Model().Triangles() {
		area += scene.Meshes[0].Face(triangle).Len()
	}
	if area != 8 || scene.Notes != nil {
		t.Errorf("the area is %v, with the notes %q", area, scene.Notes)
	}
}
