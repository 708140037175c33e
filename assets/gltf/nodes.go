package gltf

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"patina/assets"
)

// readNodes reads every instance of every mesh in the default scene, after
// counting their triangles.
func (r *reader) readNodes() error {
	world, roots, err := r.placeScene()
	if err != nil {
		return err
	}
	shown, err := r.shownMeshes(roots)
	if err != nil {
		return err
	}
	if err := r.checkSize(shown); err != nil {
		return err
	}
	if len(shown) > 0 {
		r.scene.Offset = assets.OffsetFor(world[shown[0]].Col(3).Vec3())
	}
	hierarchy := r.addHierarchy(roots)
	var places [][2]int
	for _, index := range shown {
		first := len(r.scene.Meshes)
		if err := r.readNode(index, world, hierarchy[index]); err != nil {
			return err
		}
		for _, mesh := range r.scene.Meshes[first:] {
			places = append(places, [2]int{index, mesh.Origin.Piece})
		}
	}
	r.restorePartOrder(places)
	return nil
}

// restorePartOrder undoes the order in which a writer had to put the parts. Places gives each one's node and primitive.
func (r *reader) restorePartOrder(places [][2]int) {
	extras, _ := r.Extras.(object)
	var order [][2]int
	if reinterpret(extras[partOrderKey], &order) != nil || len(order) != len(places) {
		return
	}
	meshAt := map[[2]int]int{}
	for i, place := range places {
		meshAt[place] = i
	}
	var meshes []assets.Mesh
	for _, place := range order {
		i, ok := meshAt[place]
		if !ok {
			return
		}
		delete(meshAt, place)
		meshes = append(meshes, r.scene.Meshes[i])
	}
	r.scene.Meshes = meshes
}

// placeScene gives every node its matrix, and lists the roots of the default scene.
func (r *reader) placeScene() (world []mgl64.Mat4, roots []int, err error) {
	r.adoptLODs()
	world, roots, err = r.placeNodes()
	if err != nil || len(r.Scenes) == 0 {
		return world, roots, err
	}
	scene, err := item(r.Scenes, r.Scene, "scene")
	if err != nil {
		return nil, nil, err
	}
	return world, r.withLODs(scene.Nodes), nil
}

// placeNodes gives every node its matrix, and lists those with no parent.
func (r *reader) placeNodes() (world []mgl64.Mat4, roots []int, err error) {
	world = make([]mgl64.Mat4, len(r.Nodes))
	hasParent := make([]bool, len(r.Nodes))
	for _, node := range r.Nodes {
		for _, child := range node.Children {
			if _, err := item(r.Nodes, child, "node"); err != nil {
				return nil, nil, err
			}
			if hasParent[child] {
				return nil, nil, fmt.Errorf("node %d has two parents", child)
			}
			hasParent[child] = true
		}
	}
	for i := range r.Nodes {
		if !hasParent[i] {
			world[i] = r.Nodes[i].local()
			roots = append(roots, i)
		}
	}
	reached := slices.Clone(roots)
	for i := 0; i < len(reached); i++ {
		for _, child := range r.Nodes[reached[i]].Children {
			world[child] = world[reached[i]].Mul4(r.Nodes[child].local())
			reached = append(reached, child)
		}
	}
	if len(reached) < len(r.Nodes) {
		return nil, nil, fmt.Errorf("%d of its nodes descend from themselves", len(r.Nodes)-len(reached))
	}
	return world, roots, nil
}

func (n *Node) local() mgl64.Mat4 {
	if n.Matrix != nil {
		return *n.Matrix
	}
	scale := or(n.Scale, mgl64.Vec3{1, 1, 1})
	turn := mgl64.Quat{V: n.Rotation.Vec3(), W: n.Rotation[3]}.Normalize()
	return mgl64.Translate3D(n.Translation.Elem()).Mul4(turn.Mat4()).Mul4(mgl64.Scale3D(scale.Elem()))
}

func (n *Node) isInstanced() bool { return len(n.Extensions.Instancing.Attributes) > 0 }

// shownMeshes lists the nodes with a mesh under some roots, in the file's order.
func (r *reader) shownMeshes(roots []int) ([]int, error) {
	var shown []int
	seen := make([]bool, len(r.Nodes))
	for pending := slices.Clone(roots); len(pending) > 0; pending = pending[1:] {
		node, err := item(r.Nodes, pending[0], "node")
		if err != nil {
			return nil, err
		}
		if seen[pending[0]] {
			continue
		}
		seen[pending[0]] = true
		pending = append(pending, node.Children...)
		if node.Mesh != nil {
			if _, err := item(r.Meshes, *node.Mesh, "mesh"); err != nil {
				return nil, err
			}
			shown = append(shown, pending[0])
		}
	}
	slices.Sort(shown)
	return shown, nil
}

func (r *reader) checkSize(nodes []int) error {
	var total, parts float64
	for _, index := range nodes {
		node := &r.Nodes[index]
		for _, primitive := range r.Meshes[*node.Mesh].Primitives {
			total += float64(r.copies(node)) * float64(max(1, r.triangles(&primitive)))
			if total > assets.MaxTriangles {
				return assets.ErrTooManyTriangles
			}
			parts += float64(r.copies(node))
			if parts > assets.MaxParts {
				return assets.ErrTooManyParts
			}
		}
	}
	return assets.CheckRoom(int(total))
}

// count is an accessor's length. A wrong index is reported when it is read.
func (r *reader) count(accessor int) int {
	if found, err := item(r.Accessors, accessor, "accessor"); err == nil {
		return int(found.Count)
	}
	return 0
}

func (r *reader) copies(node *Node) int {
	copies := 1
	for _, accessor := range node.Extensions.Instancing.Attributes {
		copies = max(copies, r.count(accessor))
	}
	return copies
}

func (r *reader) readNode(index int, world []mgl64.Mat4, own hierarchyEntry) error {
	node := &r.Nodes[index]
	source := &r.Meshes[*node.Mesh]
	pose, err := r.poseOf(node, world)
	if err != nil {
		return err
	}
	places, err := r.instances(node)
	if err != nil {
		return err
	}
	firstInstance := len(r.scene.Nodes)
	if node.isInstanced() {
		for i, place := range places {
			name := fmt.Sprint(r.scene.Nodes[own.node].Name, " ", i+1)
			r.scene.Nodes = append(r.scene.Nodes, assets.Node{Name: name, Parent: own.node, Local: assets.Narrow(place)})
		}
	}
	for i := range source.Primitives {
		if r.triangles(&source.Primitives[i]) == 0 {
			r.scene.LeaveOut("Points and lines were left out.")
			continue
		}
		for instance, place := range places {
			mesh, err := r.readPrimitive(&source.Primitives[i], pose)
			if err != nil {
				return err
			}
			mesh.Name = cmp.Or(node.Name, source.Name, fmt.Sprint("Part ", index+1))
			if len(source.Primitives) > 1 {
				mesh.Name += fmt.Sprint(" ", i+1)
			}
			mesh.Role = own.role
			mesh.Origin.Mesh = index
			mesh.Origin.Piece = i
			mesh.Origin.Node = own.node
			if node.isInstanced() {
				mesh.Origin.Node = firstInstance + instance
			}
			// A skin's joints place the mesh, and its node does not.
			if pose.joints == nil {
				mesh.Transform(r.scene.InModelSpace(world[index].Mul4(place)))
			}
			r.scene.Meshes = append(r.scene.Meshes, mesh)
		}
	}
	return nil
}

// instances lists where a node's mesh stands within the node: one place, but for GPU instancing.
func (r *reader) instances(node *Node) ([]mgl64.Mat4, error) {
	if len(r.Meshes[*node.Mesh].Primitives) == 0 {
		return nil, nil
	}
	from := attributes{reader: r, indices: node.Extensions.Instancing.Attributes, count: r.copies(node)}
	translations := from.open("TRANSLATION", 3)
	rotations := from.open("ROTATION", 4)
	scales := from.open("SCALE", 3)
	if from.err != nil {
		return nil, from.err
	}
	places := make([]mgl64.Mat4, from.count)
	for i := range places {
		instance := Node{Scale: &mgl64.Vec3{1, 1, 1}}
		translations.readWideIfAny(i, instance.Translation[:])
		rotations.readWideIfAny(i, instance.Rotation[:])
		scales.readWideIfAny(i, instance.Scale[:])
		places[i] = instance.local()
	}
	return places, nil
}
