// Package collada reads COLLADA 1.4 and 1.5.
package collada

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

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
	finder        assets.Finder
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
	name string
	link link
	placement
}

// placement is where a node stands in our space, and its number in the scene.
type placement struct {
	place mgl64.Mat4
	node  int
}

// Read reads the scene of a file that lies in dir. Skinned meshes come in their bind pose.
func Read(data []byte, dir string) (*assets.Scene, error) { return read(data, dir, true) }

// ReadUnscaled is Read that ignores the file's unit, as 0 A.D. does.
func ReadUnscaled(data []byte, dir string) (*assets.Scene, error) { return read(data, dir, false) }

func read(data []byte, dir string, scaled bool) (*assets.Scene, error) {
	r := &reader{dir: dir, nodes: map[string]*node{}, scene: assets.Scene{Points: map[string]mgl32.Mat4{}}}
	r.scene.GroundAtZero = strings.Contains(filepath.ToSlash(dir)+"/", "art/meshes/") // where 0 A.D. keeps them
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
	for i := range r.scene.Nodes {
		if root := &r.scene.Nodes[i]; root.Parent == assets.NoParent {
			root.Local = r.scene.InModelSpace(assets.Widen(root.Local))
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
func (r *reader) upright() mgl64.Mat4 {
	switch strings.ToUpper(strings.TrimSpace(r.UpAxis)) {
	case "Z_UP":
		return assets.Widen(assets.ZUp)
	case "X_UP":
		return mgl64.HomogRotate3DZ(mgl64.DegToRad(90))
	}
	return mgl64.Ident4()
}

// space also brings the file's unit to metres.
func (r *reader) space() mgl64.Mat4 {
	if meter, _ := floats[float64](r.Unit.Meter); len(meter) == 1 && meter[0] > 0 {
		return r.upright().Mul4(mgl64.Scale3D(meter[0], meter[0], meter[0]))
	}
	return r.upright()
}

func (r *reader) findInstances() error {
	if len(r.Scenes) > 0 {
		return r.walk(cmp.Or(r.nodes[r.Scene.URL], &r.Scenes[0]), placement{r.space(), assets.NoParent}, 0)
	}
	for i := range r.Geometries {
		g := &r.Geometries[i]
		own := r.addNode(cmp.Or(g.Name, g.ID), mgl64.Ident4(), placement{r.space(), assets.NoParent})
		r.show(&node{}, link{URL: g.ID}, own)
	}
	return nil
}

// addNode turns a node's own axes upright and into metres too, so that it needs no turn or scale that the artist did not give it.
func (r *reader) addNode(name string, local mgl64.Mat4, parent placement) placement {
	converted := r.space().Mul4(local).Mul4(r.space().Inv())
	r.scene.Nodes = append(r.scene.Nodes, assets.Node{Name: name, Parent: parent.node, Local: assets.Narrow(converted)})
	return placement{parent.place.Mul4(local), len(r.scene.Nodes) - 1}
}

func (r *reader) walk(n *node, parent placement, depth int) error {
	r.visits += 1 + len(n.Steps) + len(n.Geometries) + len(n.Controllers) + len(n.Instances)
	if depth > maxDepth || r.visits > maxVisits {
		return errors.New("its nodes nest without end")
	}
	local, err := n.local()
	if err != nil {
		return fmt.Errorf("%q: %w", cmp.Or(n.Name, n.ID), err)
	}
	own := parent // the visual scene is no node
	if depth > 0 || len(n.Geometries)+len(n.Controllers) > 0 {
		own = r.addNode(cmp.Or(n.Name, n.ID), local, parent)
	}
	for _, prefix := range []string{"prop-", "prop_"} {
		if name, ok := strings.CutPrefix(n.Name, prefix); ok {
			// What hangs here has been brought into our space already, and keeps its own size.
			x, y, z := mgl64.Extract3DScale(own.place)
			r.scene.Points[name] = assets.Narrow(own.place.Mul4(mgl64.Scale3D(1/x, 1/y, 1/z)).Mul4(r.upright().Transpose()))
		}
	}
	for _, l := range n.Geometries {
		r.show(n, l, own)
	}
	for _, l := range n.Controllers {
		r.showControlled(n, l, own)
	}
	for i := range n.Nodes {
		if err := r.walk(&n.Nodes[i], own, depth+1); err != nil {
			return err
		}
	}
	for _, l := range n.Instances {
		if err := r.walk(cmp.Or(r.nodes[l.URL], &node{}), own, depth+1); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) show(n *node, l link, at placement) {
	if g := r.geometries[l.URL]; g != nil {
		r.instances = append(r.instances, instance{g, cmp.Or(n.Name, g.Name, n.ID, g.ID), l, at})
	} else {
		r.scene.LeaveOut("The geometry %q is not in the file, so it was left out.", l.URL)
	}
}

// showControlled follows a skin, and a morph under it, to their geometry. The
// bind shape places a skin, and its node does not, except that Blender measures
// the bind shape from the armature that the node hangs under.
func (r *reader) showControlled(n *node, l link, at placement) {
	for range 2 {
		if c := r.controllers[l.URL]; c != nil {
			l.URL = cmp.Or(c.Skin.Source, c.Morph.Source)
			if c.Skin.Source != "" && !strings.HasPrefix(r.Tool, "Blender") {
				at.place = r.space()
			}
			if bind, _ := floats[float64](c.Skin.BindShape); len(bind) == 16 {
				at.place = at.place.Mul4(mgl64.Mat4(bind).Transpose())
			}
		}
	}
	r.show(n, l, at)
}

// transformSizes is how many numbers each kind of transform holds.
var transformSizes = map[string]int{"matrix": 16, "translate": 3, "scale": 3, "rotate": 4}

func (n *node) local() (mgl64.Mat4, error) {
	local := mgl64.Ident4()
	for _, step := range n.Steps {
		kind := step.XMLName.Local
		needed := transformSizes[kind]
		if needed == 0 {
			continue
		}
		v, err := floats[float64](step.Text)
		if err != nil || len(v) != needed {
			return local, fmt.Errorf("its %s is not %d numbers", kind, needed)
		}
		switch kind {
		case "matrix":
			local = local.Mul4(mgl64.Mat4(v).Transpose())
		case "translate":
			local = local.Mul4(mgl64.Translate3D(v[0], v[1], v[2]))
		case "scale":
			local = local.Mul4(mgl64.Scale3D(v[0], v[1], v[2]))
		case "rotate":
			if axis := mgl64.Vec3(v[:3]); axis.Len() > 0 {
				local = local.Mul4(mgl64.HomogRotate3D(mgl64.DegToRad(v[3]), axis.Normalize()))
			}
		}
	}
	return local, nil
}
