// Package collada reads COLLADA 1.4 and 1.5.
package collada

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
)

// Nodes may instance each other, so a small file can describe an endless scene.
const (
	maxDepth  = 256
	maxVisits = 1 << 20
)

type reader struct {
	document
	dir           string
	scene         assets.Scene
	nodes         map[string]*node
	geometries    map[string]*geometry
	controllers   map[string]*controller
	materialIndex map[string]int
	visits        int
	instances     []instance
}

// instance is one showing of a geometry.
type instance struct {
	*geometry
	name  string
	link  link
	place mgl32.Mat4
}

// Read reads the scene of a file that lies in dir. Skinned meshes come in their bind pose.
func Read(data []byte, dir string) (*assets.Scene, error) { return read(data, dir, true) }

// ReadUnscaled is Read that ignores the file's unit, as 0 A.D. does.
func ReadUnscaled(data []byte, dir string) (*assets.Scene, error) { return read(data, dir, false) }

func read(data []byte, dir string, scaled bool) (*assets.Scene, error) {
	r := &reader{dir: dir, nodes: map[string]*node{}, scene: assets.Scene{Points: map[string]mgl32.Mat4{}}}
	if err := assets.ParseXML(data, &r.document); err != nil {
		return nil, fmt.Errorf("it is not COLLADA: %w", err)
	}
	if !scaled {
		r.Unit.Meter = ""
	}
	r.geometries, r.controllers = byID(r.Geometries), byID(r.Controllers)
	r.indexNodes(r.Nodes)
	r.indexNodes(r.Scenes)
	r.readMaterials()
	if err := r.findInstances(); err != nil {
		return nil, err
	}
	if r.countTriangles() > assets.MaxTriangles {
		return nil, assets.ErrTooManyTriangles
	}
	for _, shown := range r.instances {
		if err := r.readInstance(shown); err != nil {
			return nil, fmt.Errorf("%q: %w", shown.name, err)
		}
	}
	return r.scene.Checked()
}

func (r *reader) indexNodes(nodes []node) {
	for i := range nodes {
		r.nodes["#"+nodes[i].ID] = &nodes[i]
		r.indexNodes(nodes[i].Nodes)
	}
}

// upright turns the file's up axis to ours.
func (r *reader) upright() mgl32.Mat4 {
	switch strings.ToUpper(strings.TrimSpace(r.UpAxis)) {
	case "Z_UP":
		return assets.ZUp
	case "X_UP":
		return mgl32.HomogRotate3DZ(mgl32.DegToRad(90))
	}
	return mgl32.Ident4()
}

// space also brings the file's unit to metres.
func (r *reader) space() mgl32.Mat4 {
	if meter, _ := floats(r.Unit.Meter); len(meter) == 1 && meter[0] > 0 {
		return r.upright().Mul4(mgl32.Scale3D(meter[0], meter[0], meter[0]))
	}
	return r.upright()
}

func (r *reader) findInstances() error {
	if len(r.Scenes) > 0 {
		return r.walk(cmp.Or(r.nodes[r.Scene.URL], &r.Scenes[0]), r.space(), 0)
	}
	for i := range r.Geometries {
		r.show(&node{}, link{URL: r.Geometries[i].ID}, r.space())
	}
	return nil
}

func (r *reader) walk(n *node, parent mgl32.Mat4, depth int) error {
	r.visits += 1 + len(n.Steps) + len(n.Geometries) + len(n.Controllers) + len(n.Instances)
	if depth > maxDepth || r.visits > maxVisits {
		return errors.New("its nodes nest without end")
	}
	local, err := n.local()
	if err != nil {
		return fmt.Errorf("%q: %w", cmp.Or(n.Name, n.ID), err)
	}
	place := parent.Mul4(local)
	for _, prefix := range []string{"prop-", "prop_"} {
		if name, ok := strings.CutPrefix(n.Name, prefix); ok {
			// What hangs here has been brought into our space already, and keeps its own size.
			x, y, z := mgl32.Extract3DScale(place)
			r.scene.Points[name] = place.Mul4(mgl32.Scale3D(1/x, 1/y, 1/z)).Mul4(r.upright().Transpose())
		}
	}
	for _, l := range n.Geometries {
		r.show(n, l, place)
	}
	for _, l := range n.Controllers {
		r.showControlled(n, l, place)
	}
	for i := range n.Nodes {
		if err := r.walk(&n.Nodes[i], place, depth+1); err != nil {
			return err
		}
	}
	for _, l := range n.Instances {
		if err := r.walk(cmp.Or(r.nodes[l.URL], &node{}), place, depth+1); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) show(n *node, l link, place mgl32.Mat4) {
	if g := r.geometries[l.URL]; g != nil {
		r.instances = append(r.instances, instance{g, cmp.Or(n.Name, g.Name, n.ID, g.ID), l, place})
	} else {
		r.scene.Note("The geometry %q is not in the file, so it was left out.", l.URL)
	}
}

// showControlled follows a skin, and a morph under it, to their geometry. The
// bind shape places a skin, and its node does not, except that Blender measures
// the bind shape from the armature that the node hangs under.
func (r *reader) showControlled(n *node, l link, place mgl32.Mat4) {
	for range 2 {
		if c := r.controllers[l.URL]; c != nil {
			l.URL = cmp.Or(c.Skin.Source, c.Morph.Source)
			if c.Skin.Source != "" && !strings.HasPrefix(r.Tool, "Blender") {
				place = r.space()
			}
			if bind, _ := floats(c.Skin.BindShape); len(bind) == 16 {
				place = place.Mul4(mgl32.Mat4(bind).Transpose())
			}
		}
	}
	r.show(n, l, place)
}

// transformSizes is how many numbers each kind of transform holds.
var transformSizes = map[string]int{"matrix": 16, "translate": 3, "scale": 3, "rotate": 4}

func (n *node) local() (mgl32.Mat4, error) {
	local := mgl32.Ident4()
	for _, step := range n.Steps {
		kind := step.XMLName.Local
		needed := transformSizes[kind]
		if needed == 0 {
			continue
		}
		v, err := floats(step.Text)
		if err != nil || len(v) != needed {
			return local, fmt.Errorf("its %s is not %d numbers", kind, needed)
		}
		switch kind {
		case "matrix":
			local = local.Mul4(mgl32.Mat4(v).Transpose())
		case "translate":
			local = local.Mul4(mgl32.Translate3D(v[0], v[1], v[2]))
		case "scale":
			local = local.Mul4(mgl32.Scale3D(v[0], v[1], v[2]))
		case "rotate":
			if axis := assets.Unit(mgl32.Vec3(v[:3])); axis != (mgl32.Vec3{}) {
				local = local.Mul4(mgl32.HomogRotate3D(mgl32.DegToRad(v[3]), axis))
			}
		}
	}
	return local, nil
}
