package importers

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"patina/assets"
	"patina/materials/layers"
	"patina/textures/imagefile"
	"patina/textures/userfile"
)

// TextureSet says what each image of a folder is used as. ScanFolder guesses
// it, and the artist may change any Role before it is opened or applied.
type TextureSet struct {
	// Origin is the folder, or the one image.
	Origin string
	Files  []Assignment
}

// Assignment is one file's use.
type Assignment struct {
	Path string
	Role Role
	// Material is the name before the role. A folder may hold the maps of several.
	Material string
	// Why explains a guess that the name alone did not settle.
	Why string
	// picture spares reading a file again.
	picture *layers.Picture
}

// String says which file went where.
func (a Assignment) String() string {
	line := fmt.Sprintf("%s: %s", filepath.Base(a.Path), a.Role)
	if a.Why != "" {
		line += ", " + a.Why
	}
	return line
}

// ScanFolder guesses the roles of the images in a folder, or in its textures folder.
func ScanFolder(dir string) (*TextureSet, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	paths, err := filesIn(dir, imagefile.IsImage)
	if err != nil {
		return nil, err
	}
	if inner, ok := assets.FindAnyCase(filepath.Join(dir, "textures")); ok {
		more, _ := filesIn(inner, imagefile.IsImage)
		paths = append(paths, more...)
	}
	if len(paths) == 0 {
		return nil, fmt.Errorf("%s: the folder holds no images", dir)
	}
	return guessRoles(dir, paths), nil
}

func loneImage(path string) *TextureSet { return guessRoles(path, []string{path}) }

// filesIn leaves out hidden files, such as the ._ twins that macOS puts in archives.
func filesIn(dir string, wanted func(name string) bool) (paths []string, err error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, userfile.Explain(dir, err)
	}
	for _, entry := range entries {
		if name := entry.Name(); !entry.IsDir() && !strings.HasPrefix(name, ".") && wanted(name) {
			paths = append(paths, filepath.Join(dir, name))
		}
	}
	return paths, nil
}

func guessRoles(origin string, paths []string) *TextureSet {
	names := make([][]string, len(paths))
	for i, path := range paths {
		names[i] = words(stem(path))
	}
	dropWorkflow(names)
	set, shared := &TextureSet{Origin: origin}, sharedWords(names)
	var nameless []int
	for i, path := range paths {
		file := Assignment{Path: path, Role: Unused, Why: "as it looks like a preview"}
		if !isPreview(names[i], names) {
			var found bool
			if file.Role, file.Material, found = roleOf(names[i], shared); !found {
				nameless = append(nameless, i)
			}
			file.Why = ""
		} else {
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
	file.Role, file.Material, file.Why = BaseColor, cmp.Or(s.mainMaterial(), squash(stem(file.Path))), "as no file is named as a colour"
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
			file.Role, file.Why = Unused, "as there is "+filepath.Base(named[instead].Path)
		}
	}
}

// materials counts the files in use for each material.
func (s *TextureSet) materials() (names []string, files map[string]int) {
	files = map[string]int{}
	for _, file := range s.Files {
		if file.Role != Unused {
			if files[file.Material]++; files[file.Material] == 1 {
				names = append(names, file.Material)
			}
		}
	}
	return names, files
}

// mainMaterial is the one with the most files.
func (s *TextureSet) mainMaterial() string {
	names, files := s.materials()
	if len(names) == 0 {
		return ""
	}
	return slices.MaxFunc(names, func(a, b string) int { return files[a] - files[b] })
}
