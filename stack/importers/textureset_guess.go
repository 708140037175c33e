package importers

import (
	"cmp"
	"path/filepath"
	"slices"
)

func guessRoles(origin string, paths []string) *TextureSet {
	paths, tiles := groupTiles(paths)
	names := make([][]string, len(paths))
	for i, path := range paths {
		names[i] = words(stem(path))
		if tiles[path] != nil {
			names[i] = names[i][:len(names[i])-1]
		}
	}
	dropWorkflow(names)
	set := &TextureSet{Origin: origin}
	shared := sharedWords(names)
	var nameless []int
	for i, path := range paths {
		file := Assignment{Path: path, Role: Unused, tiles: tiles[path]}
		named := false
		if isPreview(names[i], names) {
			file.Why = "as it looks like a preview"
		} else {
			file.Role, file.Material, named = roleOf(names[i], shared)
		}
		if !named {
			nameless = append(nameless, i)
		}
		set.Files = append(set.Files, file)
	}
	set.adoptColor(nameless)
	set.dropRepeats()
	for i := range set.Files {
		if file := &set.Files[i]; file.Role == eitherNormal {
			file.guessGreen()
		}
	}
	return set
}

// dropWorkflow takes off the word with which Poliigon ends every name, as in
// Rust_COL_2K_METALNESS. It is no role if most of the files have it.
func dropWorkflow(names [][]string) {
	for _, workflow := range []string{"metalness", "specular"} {
		var ending []int
		for i, name := range names {
			if len(name) > 1 && name[len(name)-1] == workflow {
				ending = append(ending, i)
			}
		}
		if len(ending) > max(1, len(names)/2) {
			for _, i := range ending {
				names[i] = names[i][:len(names[i])-1]
			}
		}
	}
}

func sharedWords(names [][]string) int {
	if len(names) < 2 {
		return 0
	}
	shared := len(names[0])
	for _, name := range names {
		for shared > len(name) || !slices.Equal(name[:shared], names[0][:shared]) {
			shared--
		}
	}
	return shared
}

// isPreview reports whether a name is only what several other names begin with.
func isPreview(name []string, all [][]string) bool {
	longer := 0
	for _, other := range all {
		if len(other) > len(name) && slices.Equal(other[:len(name)], name) {
			longer++
		}
	}
	return longer >= 2
}

// adoptColor takes the one file with no role in its name for the colour of a
// set that lacks one, as in wall.png beside wall_normal.png.
func (s *TextureSet) adoptColor(nameless []int) {
	if len(nameless) != 1 || slices.ContainsFunc(s.Files, func(a Assignment) bool { return a.Role == BaseColor }) {
		return
	}
	file := &s.Files[nameless[0]]
	file.Role = BaseColor
	file.Material = cmp.Or(s.mainMaterial(), withoutSeparators(stem(file.Path)))
	file.Why = "as no file is named as a colour"
}

// better lists, for a role, the roles that make it needless.
var better = map[Role][]Role{
	eitherNormal: {NormalUp, NormalDown},
	NormalDown:   {NormalUp},
	Glossiness:   {Roughness},
	Bump:         {NormalUp, NormalDown, eitherNormal},
	Specular:     {Metalness, PackedORM, PackedRMA, PackedMRA, PackedGLTF, PackedMask, PackedSmooth},
}

// dropRepeats leaves one file for each job in each material.
func (s *TextureSet) dropRepeats() {
	named := slices.Clone(s.Files)
	for i := range s.Files {
		file := &s.Files[i]
		has := func(among []Assignment, roles ...Role) int {
			return slices.IndexFunc(among, func(a Assignment) bool { return a.Material == file.Material && slices.Contains(roles, a.Role) })
		}
		instead := max(has(named[:i], file.Role), has(named, better[file.Role]...))
		if file.Role == Specular && has(named, Glossiness) < 0 {
			// Beside roughness alone it is a level for a non-metal, and no colour.
			instead = max(instead, has(named, Roughness))
		}
		if instead >= 0 && file.Role != Unused {
			file.Role = Unused
			file.Why = "as there is " + filepath.Base(named[instead].Path)
		}
	}
}
