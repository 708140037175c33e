// Package fbx reads and writes Autodesk's FBX, binary and text, from version 6.1.
//
// The format has no public specification. What Autodesk's SDK guide leaves out
// is known from Blender's notes on it and from the ufbx library and its test scenes.
package fbx

import (
	"cmp"
	"fmt"

	"patina/assets"
	"patina/textures"
)

type reader struct {
	*document
	scene *assets.Scene
	// dir is where the file's pictures are looked for.
	dir       string
	nodeOf    map[*object]*node
	materials map[*object]usedMaterial
	hasOffset bool
	images    map[string]*assets.Image
}

// Read reads a file whose pictures lie around dir. Skins and blend shapes stay as they were saved, with no animation.
func Read(data []byte, dir string) (*assets.Scene, error) {
	d, err := parse(data)
	if err != nil {
		return nil, err
	}
	nodes, err := d.placeNodes()
	if err != nil {
		return nil, err
	}
	r := reader{
		document: d, scene: new(assets.Scene), dir: dir,
		nodeOf: map[*object]*node{}, materials: map[*object]usedMaterial{},
	}
	for _, n := range nodes {
		r.nodeOf[n.object] = n
	}
	if err := r.readMeshes(); err != nil {
		return nil, err
	}
	for _, n := range nodes {
		r.scene.Nodes = append(r.scene.Nodes, n.sceneNode(r.scene))
	}
	if err := r.noteOtherSurfaces(); err != nil {
		return nil, err
	}
	r.scene.Source = &assets.SourceFile{Format: assets.FBX, Data: d.stripped()}
	return r.scene.Checked()
}

func (r *reader) readMeshes() error {
	var shown []*node
	for _, model := range r.all("Model") {
		if n := r.nodeOf[model]; n.shape() != nil {
			shown = append(shown, n)
		}
	}
	geometries, err := readGeometries(shown)
	if err != nil {
		return err
	}
	var pieces []*piece
	for _, n := range shown {
		posed, err := r.pose(n, geometries[n.shape()])
		if err != nil {
			return fmt.Errorf("%q: %w", n.label(), err)
		}
		pieces = append(pieces, r.piecesOf(posed)...)
	}
	r.scene.Meshes = make([]assets.Mesh, len(pieces))
	textures.Parallel(len(pieces), func(i int) {
		pieces[i].build()
		r.scene.Meshes[i] = pieces[i].mesh
	})
	return nil
}

// readGeometries reads each shape once, and counts the triangles of all that show it.
func readGeometries(shown []*node) (map[*object]*geometry, error) {
	var shapes []*object
	copies := map[*object]int{}
	for _, n := range shown {
		if copies[n.shape()]++; copies[n.shape()] == 1 {
			shapes = append(shapes, n.shape())
		}
	}
	list := make([]*geometry, len(shapes))
	errs := make([]error, len(shapes))
	textures.Parallel(len(shapes), func(i int) { list[i], errs[i] = readGeometry(shapes[i].Record) })
	if err := cmp.Or(errs...); err != nil {
		return nil, err
	}

	geometries := map[*object]*geometry{}
	total := 0
	for i, g := range list {
		geometries[shapes[i]] = g
		// Points that no face uses cost as much to pose as any.
		total += copies[shapes[i]] * max(g.triangleCount(), len(g.points)/3)
	}
	if total > assets.MaxTriangles {
		return nil, assets.ErrTooManyTriangles
	}
	return geometries, nil
}

// noteOtherSurfaces speaks of surfaces that are not polygons, and refuses a file that has nothing else.
func (r *reader) noteOtherSurfaces() error {
	for _, model := range r.all("Model") {
		switch model.kind {
		case "Nurb", "NurbsSurface", "TrimNurbsSurface", "Patch":
			if len(r.scene.Meshes) == 0 {
				return fmt.Errorf("%q is a NURBS or patch surface; convert it to polygons", model.name)
			}
			r.scene.LeaveOut("NURBS and patch surfaces were left out. Convert them to polygons.")
		}
	}
	return nil
}
