// Package fbx reads and writes Autodesk's FBX, binary and text, from version 6.1.
//
// The format has no public specification. What Autodesk's SDK guide leaves out
// is known from Blender's importer, and from the ufbx library and its test scenes.
package fbx

import (
	"cmp"
	"fmt"
	"slices"
	"sync/atomic"

	"patina/assets"
	"patina/textures"
)

type reader struct {
	*document
	scene *assets.Scene
	// dir is where the file's pictures are looked for.
	dir       string
	finder    assets.Finder
	smooth    bool
	hasOffset bool
	nodes     []*node
	nodeOf    map[*object]*node
	materials map[*object]usedMaterial
	images    map[string]*assets.Image
}

// Read reads a file whose pictures lie around dir. Skins and blend shapes stay
// as they were saved, with no animation. The variant is empty, Cage or Smooth.
func Read(data []byte, dir, variant string) (*assets.Scene, error) {
	if variant != "" && variant != Cage && variant != Smooth {
		return nil, fmt.Errorf("it has no variant %q; an FBX can have only %s and %s", variant, Cage, Smooth)
	}
	d, err := parse(data)
	if err != nil {
		return nil, err
	}
	return d.readScene(dir, variant)
}

func newReader(d *document, dir string) (*reader, error) {
	nodes, err := d.placeNodes()
	r := &reader{
		document: d, scene: new(assets.Scene), dir: dir, nodes: nodes,
		nodeOf: make(map[*object]*node, len(nodes)), materials: map[*object]usedMaterial{},
	}
	for _, n := range nodes {
		r.nodeOf[n.object] = n
	}
	return r, err
}

// readScene uses the document up.
func (d *document) readScene(dir, variant string) (*assets.Scene, error) {
	r, err := newReader(d, dir)
	if err != nil {
		return nil, err
	}
	shown, err := r.findShapes()
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(shown, func(n *node) bool { return levelsOf(n.shape.Record) > 0 }) {
		r.scene.Choices = []string{Cage, Smooth}
		r.smooth = variant == Smooth
	}
	if err := r.readMeshes(shown); err != nil {
		return nil, err
	}
	if slices.ContainsFunc(d.objects, func(o *object) bool { return o.kind == "VertexCacheDeformer" }) {
		r.scene.LeaveOut("It is moved by a point cache in other files, which Patina neither plays nor copies.")
	}
	for _, n := range r.nodes {
		r.scene.Nodes = append(r.scene.Nodes, n.sceneNode(r.scene))
	}

	// A file cannot take UVs for faces that it does not have.
	if r.smooth || slices.ContainsFunc(shown, func(n *node) bool { return n.shape.kind == nurbsKind }) {
		for i := range r.scene.Meshes {
			r.scene.Meshes[i].Origin.Corners = nil
		}
	} else {
		if slices.ContainsFunc(d.objects, isAnimatedMaterial) {
			r.scene.LeaveOut(assets.MaterialAnimationsNote)
		}
		r.scene.Source = &assets.SourceFile{Format: assets.FBX, Data: d.stripped()}
	}
	return r.scene.Checked()
}

const nurbsKind = "NurbsSurface"

// findShapes lists the nodes to draw. NURBS beside polygons are mostly a rig's controls, so they count only on their own.
func (r *reader) findShapes() ([]*node, error) {
	var meshes, surfaces []*node
	var unread *node
	for _, model := range r.all("Model") {
		n := r.nodeOf[model]
		n.shape = shapeOf(model)
		if n.shape != nil {
			meshes = append(meshes, n)
			continue
		}
		for _, shape := range append(model.attached("Geometry"), model) {
			switch {
			case shape.kind == nurbsKind && shape.Child("Points") != nil:
				// Its deformers move control points, and so do not carry over.
				n.shape = &object{Record: shape.Record, kind: nurbsKind}
				surfaces = append(surfaces, n)
			case shape.kind == "Nurb" || shape.kind == "TrimNurbsSurface" || shape.kind == "Patch":
				unread = n
			}
		}
	}
	if meshes == nil && surfaces == nil && unread != nil {
		return nil, fmt.Errorf("%q is a trimmed NURBS or a patch surface; convert it to polygons", unread.label())
	}
	if unread != nil || meshes != nil && surfaces != nil {
		r.scene.LeaveOut("Some NURBS or patch surfaces were left out. Convert them to polygons to see them.")
	}
	if meshes == nil {
		return surfaces, nil
	}
	return meshes, nil
}

func (r *reader) readMeshes(shown []*node) error {
	uvSets := len(assets.Vertex{}.UV)
	if r.smooth {
		uvSets = allUVSets
	}
	geometries, err := readGeometries(shown, uvSets)
	if err != nil {
		return err
	}
	var pieces []*piece
	budget := assets.MaxTriangles
	for _, n := range shown {
		posed, err := r.pose(n, geometries[n.shape], budget)
		if err != nil {
			return fmt.Errorf("%q: %w", n.label(), err)
		}
		budget -= posed.triangleCount()
		pieces = append(pieces, r.piecesOf(posed)...)
	}
	for _, p := range pieces {
		if err := cmp.Or(p.readUVSet(p.sets[0]), p.readUVSet(p.sets[1])); err != nil {
			return err
		}
	}
	r.scene.Meshes = make([]assets.Mesh, len(pieces))
	textures.Parallel(len(pieces), func(i int) {
		pieces[i].build()
		r.scene.Meshes[i] = pieces[i].mesh
	})
	return nil
}

// readGeometries reads each shape once, and counts the triangles of all that show it.
func readGeometries(shown []*node, uvSets int) (map[*object]*geometry, error) {
	var shapes []*object
	copies := map[*object]int{}
	for _, n := range shown {
		if copies[n.shape] == 0 {
			shapes = append(shapes, n.shape)
		}
		copies[n.shape]++
	}
	list := make([]*geometry, len(shapes))
	errs := make([]error, len(shapes))
	var total atomic.Int64
	textures.Parallel(len(shapes), func(i int) {
		if total.Load() > assets.MaxTriangles {
			return
		}
		if shapes[i].kind == nurbsKind {
			list[i], errs[i] = readSurface(shapes[i].Record)
		} else {
			list[i], errs[i] = readGeometry(shapes[i].Record, uvSets)
		}
		if errs[i] == nil {
			// Points that no face uses cost as much to pose as any.
			total.Add(int64(copies[shapes[i]] * max(list[i].triangleCount(), len(list[i].points)/3)))
		}
	})
	if total.Load() > assets.MaxTriangles {
		return nil, assets.ErrTooManyTriangles
	}
	geometries := map[*object]*geometry{}
	for i, g := range list {
		geometries[shapes[i]] = g
	}
	return geometries, cmp.Or(cmp.Or(errs...), assets.CheckRoom(int(total.Load())))
}
