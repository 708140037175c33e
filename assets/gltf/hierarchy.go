package gltf

import (
	"cmp"
	"fmt"

	"patina/assets"
)

// withLODs adds to some nodes those that stand in for them at a distance.
func (r *reader) withLODs(nodes []int) (all []int) {
	for _, index := range nodes {
		all = append(all, index)
		if node, err := item(r.Nodes, index, "node"); err == nil {
			all = append(all, node.Extensions.LOD.IDs...)
		}
	}
	return all
}

// adoptLODs hangs each coarser level beside the node that it stands in for.
func (r *reader) adoptLODs() {
	for i := range r.Nodes {
		r.Nodes[i].Children = r.withLODs(r.Nodes[i].Children)
	}
}

// hierarchyEntry is what one of the file's nodes has become.
type hierarchyEntry struct {
	// node indexes the scene's nodes.
	node int
	role assets.Role
}

// addHierarchy lists the nodes under some roots in the scene, parents first.
func (r *reader) addHierarchy(roots []int) map[int]hierarchyEntry {
	roles := r.lodRoles()
	entries := map[int]hierarchyEntry{}
	type visit struct {
		index  int
		parent hierarchyEntry
	}
	var queue []visit
	for _, root := range roots {
		queue = append(queue, visit{root, hierarchyEntry{node: assets.NoParent}})
	}
	for ; len(queue) > 0; queue = queue[1:] {
		index, parent := queue[0].index, queue[0].parent
		if _, seen := entries[index]; seen {
			continue
		}
		node := &r.Nodes[index]
		own := assets.Node{Name: node.Name, Parent: parent.node, Local: assets.Narrow(node.local())}
		if parent.node == assets.NoParent {
			own.Local = r.scene.InModelSpace(node.local())
		}
		if node.Mesh != nil {
			own.Name = cmp.Or(node.Name, r.Meshes[*node.Mesh].Name)
		}
		entry := hierarchyEntry{len(r.scene.Nodes), cmp.Or(roles[index], parent.role)}
		entry.role.Hidden = parent.role.Hidden || !or(node.Extensions.Visibility.Visible, true)
		entries[index] = entry
		r.scene.Nodes = append(r.scene.Nodes, own)
		for _, below := range node.Children {
			queue = append(queue, visit{below, entry})
		}
	}
	return entries
}

func (r *reader) lodRoles() map[int]assets.Role {
	roles := map[int]assets.Role{}
	for index, node := range r.Nodes {
		if len(node.Extensions.LOD.IDs) == 0 {
			continue
		}
		for level, member := range r.withLODs([]int{index}) {
			roles[member] = assets.Role{LOD: level, Group: fmt.Sprint(node.Name, " ", index)}
		}
	}
	return roles
}
