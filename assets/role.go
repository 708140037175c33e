package assets

import (
	"regexp"
	"strconv"
	"strings"
)

// Role says what a part of a game asset is for. The zero value is an ordinary part.
type Role struct {
	// LOD is the level of detail, where 0 is the finest. Parts that stand in for each other share a Group.
	LOD   int    `json:"lod,omitzero"`
	Group string `json:"group,omitzero"`
	// Hull marks a collision shape, which has no textures.
	Hull bool `json:"hull,omitzero"`
	// Hidden keeps a part out of the viewport. It is still baked and exported.
	Hidden bool `json:"hidden,omitzero"`
	// NoBake keeps a part from shading the others in bakes.
	NoBake bool `json:"no_bake,omitzero"`
}

var (
	// Unreal's prefixes, Godot's suffixes, and the words that Unity's users have settled on.
	hullName = regexp.MustCompile(`^(UCX|UBX|USP|UCP|MCDCX)_|` +
		`(?i)[-_](colonly|convcolonly|navmesh|occonly)$|[-_ ](col|collider|collision|collisionmesh)$|^(collider|collision)([-_ ]|$)`)
	lodName = regexp.MustCompile(`(?i)^(.*?)(?:^|[-_ .])lod_?(\d{1,2})$`)
	// Blender numbers a repeated name, and riggers a repeated hull.
	copyNumber = regexp.MustCompile(`\.\d{3}$`)
)

// RoleOfName reads the conventions of game engines in the name of a node or a mesh.
func RoleOfName(name string) Role {
	name = copyNumber.ReplaceAllString(strings.TrimSpace(name), "")
	if hullName.MatchString(name) {
		return Role{Hull: true}
	}
	if match := lodName.FindStringSubmatch(name); match != nil {
		level, _ := strconv.Atoi(match[2])
		return Role{LOD: level, Group: match[1] + "_LOD"}
	}
	return Role{}
}
