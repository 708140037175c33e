package obj

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"patina/assets"
	"patina/textures"
	"patina/textures/userfile"
)

// readLibraries reads the MTL files. One that is missing or wrong costs only its materials.
func (r *reader) readLibraries() {
	slices.Sort(r.libraries)
	for _, listed := range slices.Compact(r.libraries) {
		for _, path := range r.libraryPaths(listed) {
			data, err := userfile.Read(path)
			if err != nil {
				r.scene.LeaveOut("Its materials are plain, as %s could not be read: %v.", filepath.Base(path), err)
				continue
			}
			r.scene.Files = append(r.scene.Files, path)
			r.readLibrary(textOf(data), path)
		}
	}
}

// libraryPaths reads a list of names, or one name with spaces. If an OBJ and
// its MTL were renamed together, the name inside is stale.
func (r *reader) libraryPaths(listed string) (paths []string) {
	dir := filepath.Dir(r.path)
	whole := r.finder.Locate(dir, strings.Trim(listed, `"`))
	if _, err := os.Stat(whole); err == nil {
		return []string{whole}
	}
	if strings.Count(strings.ToLower(listed), ".mtl") > 1 {
		for name := range strings.FieldsSeq(listed) {
			paths = append(paths, r.finder.Locate(dir, name))
		}
		return paths
	}
	if twin, ok := r.finder.AnyCase(strings.TrimSuffix(r.path, filepath.Ext(r.path)) + ".mtl"); ok {
		return []string{twin}
	}
	return []string{whole}
}

// material holds one newmtl's statements by keyword.
type material struct {
	*reader
	path       string
	statements map[string]line
}

func (r *reader) readLibrary(text, path string) {
	var list []material
	for l := range lines(text) {
		if l.keyword == "newmtl" {
			list = append(list, material{r, path, map[string]line{}})
		}
		if len(list) > 0 {
			list[len(list)-1].statements[l.keyword] = l
		}
	}
	for _, m := range list {
		r.scene.Materials = append(r.scene.Materials, m.convert(isFromBlender(text)))
	}
}

func (m material) has(keywords ...string) bool {
	return slices.ContainsFunc(keywords, func(keyword string) bool { return m.statements[keyword].rest != "" })
}

func (m material) convert(fromBlender bool) assets.SourceMaterial {
	s := assets.NewSourceMaterial(m.statements["newmtl"].rest)
	s.Color = m.input("kd", 0.8, "map_kd")
	s.Emission = m.input("ke", 0, "map_ke")
	s.Normal = m.input("", 1, "norm", "map_kn")
	s.Bump = m.input("", 1, "map_bump", "bump")
	s.Height = m.input("", 1, "disp", "map_disp")
	if ior := m.input("ni", 1).Factor[0]; ior > 1 {
		s.IOR = ior
	}
	exponent := max(m.input("ns", 0).Factor[0], 0)
	switch {
	case m.has("pr", "pm", "map_pr", "map_pm"):
		s.Roughness = m.input("pr", 0.5, "map_pr")
		s.Metal = m.input("pm", 0, "map_pm")
	case fromBlender:
		// Blender keeps its own model in the old keywords: Ns is 1000·(1 − roughness)².
		s.Roughness = m.input("", 1-textures.Sqrt(exponent/1000), "map_ns")
		s.Metal = m.input("", 0, "map_refl", "refl")
		if illum := m.statements["illum"].rest; (illum == "3" || illum == "6") && s.Metal.Image == nil {
			s.Metal = m.input("ka", 0)
		}
	default:
		s.Workflow = assets.DiffuseSpecular
		s.Power = exponent
		s.Glossy = true
		s.Specular = m.input("ks", 0.2, "map_ks")
		s.Roughness = m.input("", 0.5, "map_ns")
		s.Skinless = s.Specular.Image == nil
	}
	s.Opacity = m.input("d", 1-m.input("tr", 0).Factor[0], "map_d")
	s.Blended = true
	if s.Opacity.Factor[0] <= 0 {
		s.Opacity = assets.Constant(1) // exporters disagree on which way d and Tr run, and nobody means invisible
	}
	if s.Opacity.Image != nil && s.Color.Image != nil && s.Opacity.Image.Path == s.Color.Image.Path && s.Opacity.Component == "" {
		s.Opacity.Component = "a"
	}
	return s
}

// input reads the first of some maps, or else a number or a colour. A map
// replaces the colour, since exporters leave anything in it.
func (m material) input(keyword string, otherwise float32, maps ...string) assets.Input {
	for _, name := range maps {
		if m.has(name) {
			return m.texture(m.statements[name].rest)
		}
	}
	if !m.has(keyword) {
		return assets.Constant(otherwise)
	}
	var v mgl64.Vec3
	l := m.statements[keyword]
	count, err := l.numbers(v[:], 1)
	if err != nil {
		m.scene.LeaveOut("%s, line %d, was left out: %v.", filepath.Base(m.path), l.number, err)
		return assets.Constant(otherwise)
	}
	if count < 3 {
		return assets.Constant(float32(v[0]))
	}
	return assets.Input{Factor: narrow(v)}
}

// imageChannels translates the values of -imfchan. The matte is the alpha.
var imageChannels = map[string]string{"r": "r", "g": "g", "b": "b", "m": "a"}

// texture reads options, then a file's name, which may hold spaces.
func (m material) texture(text string) assets.Input {
	in := assets.Constant(1)
	scale, offset := mgl32.Vec2{1, 1}, mgl32.Vec2{}
	for strings.HasPrefix(text, "-") {
		option, rest := cutWord(text)
		var word string
		var values []float32
		option = strings.ToLower(option)
		switch option {
		case "-clamp", "-imfchan", "-blendu", "-blendv", "-cc", "-type", "-colorspace":
			word, text = cutWord(rest)
		default:
			values, text = cutNumbers(rest)
		}
		word = strings.ToLower(word)
		switch {
		case option == "-s":
			copy(scale[:], values)
		case option == "-o":
			copy(offset[:], values)
		case option == "-bm" && len(values) > 0:
			in.Factor = assets.Constant(values[0]).Factor
		case option == "-clamp" && word == "on":
			in.Placement.Wrap = [2]assets.Wrap{assets.Clamp, assets.Clamp}
		case option == "-imfchan":
			in.Component = imageChannels[word]
		}
	}
	// V runs up in the file and down here.
	in.Placement.Repeat = scale
	in.Placement.Offset = [2]float32{offset[0], 1 - scale[1] - offset[1]}
	in.Image = assets.ImageAt(m.finder.Locate(filepath.Dir(m.path), strings.Trim(text, `"`)))
	return in
}

func cutNumbers(text string) (numbers []float32, rest string) {
	for {
		word, after := cutWord(text)
		v, err := strconv.ParseFloat(word, 32)
		if err != nil || after == "" {
			return numbers, text
		}
		numbers = append(numbers, float32(v))
		text = after
	}
}
