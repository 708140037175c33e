package sky

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"patina/textures"
	"patina/textures/imagefile"
)

// The faces, in a cubemap's order.
const (
	right = iota
	left
	top
	bottom
	front
	back
)

var faceNames = [6][]string{
	right:  {"right", "posx", "px", "xpos", "positivex", "rt", "east"},
	left:   {"left", "negx", "nx", "xneg", "negativex", "lf", "west"},
	top:    {"top", "posy", "py", "ypos", "positivey", "up"},
	bottom: {"bottom", "negy", "ny", "yneg", "negativey", "dn", "down"},
	front:  {"front", "posz", "pz", "zpos", "positivez", "ft", "north"},
	back:   {"back", "negz", "nz", "zneg", "negativez", "bk", "south"},
}

// spellings turns a signed axis at the end of a name into a word, and drops separators.
var spellings = strings.NewReplacer(
	"+x/", "posx", "+y/", "posy", "+z/", "posz", "-x/", "negx", "-y/", "negy", "-z/", "negz",
	"/", "", " ", "", "_", "", "-", "", ".", "")

// twiceNamed finds the word before the axis in a name like Unity's Left+X.
var twiceNamed = strings.NewReplacer("left+", "+", "right+", "+", "up+", "+", "front+", "+", "back+", "+",
	"left-x", "-x", "right-x", "-x", "down-y", "-y", "front-z", "-z", "back-z", "-z")

// hyphenated keeps the hyphen of "pos-x" from being read as a minus sign.
var hyphenated = strings.NewReplacer("pos-", "pos", "neg-", "neg", "tive-", "tive")

// faceOf finds the face that a file's name ends with, and the name of its set.
func faceOf(name string) (face int, set string, ok bool) {
	stem := strings.ToLower(filepath.Base(name))
	for imagefile.IsImage(stem) || strings.HasSuffix(stem, ".cached") {
		stem = strings.TrimSuffix(stem, filepath.Ext(stem))
	}
	stem = twiceNamed.Replace(stem)
	stem = hyphenated.Replace(stem)
	stem = spellings.Replace(stem + "/")
	for i, names := range faceNames {
		for _, ending := range names {
			// The longest ending wins, so that "negx" or "down" is not taken for a shorter one.
			if rest, found := strings.CutSuffix(stem, ending); found && (!ok || len(rest) < len(set)) {
				face = i
				set = rest
				ok = true
			}
		}
	}
	return face, set, ok
}

// Paths lists the files of the sky at a path: the file itself, or the whole
// set if it is one face of a set or a folder that holds one.
func Paths(path string) ([]string, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	folder := path
	if !info.IsDir() {
		folder = filepath.Dir(path)
	}
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	sets := map[[2]string][]string{}
	var whole [][]string
	for _, entry := range entries {
		if _, set, ok := faceOf(entry.Name()); ok && imagefile.IsImage(entry.Name()) {
			key := [2]string{set, strings.ToLower(filepath.Ext(entry.Name()))}
			sets[key] = append(sets[key], filepath.Join(folder, entry.Name()))
		}
	}
	for _, set := range sets {
		if len(set) >= 5 && (info.IsDir() || slices.Contains(set, filepath.Clean(path))) {
			whole = append(whole, set)
		}
	}
	switch {
	case len(whole) == 1:
		return whole[0], nil
	case !info.IsDir():
		return []string{path}, nil
	case len(whole) > 1:
		return nil, fmt.Errorf("holds %d skies; choose a face of the one to use", len(whole))
	}
	return nil, errors.New("holds no five or six images named like posx and negx, or right and left")
}

// arrange puts faces in a cubemap's order.
func arrange(files []File) (faces [6]textures.Image, err error) {
	side, _ := files[0].Image.Size()
	for _, file := range files {
		face, _, ok := faceOf(file.Name)
		width, height := file.Image.Size()
		switch {
		case !ok:
			return faces, fmt.Errorf("%s is not named for a face of a sky, like posx or right", file.Name)
		case faces[face] != nil:
			return faces, fmt.Errorf("%s is a second %s face", file.Name, faceNames[face][0])
		case face != bottom && (width != side || height != side):
			return faces, fmt.Errorf("%s is %d×%d, but the faces of a sky are squares of one size", file.Name, width, height)
		}
		faces[face] = file.Image
	}
	for face, img := range faces {
		if img == nil && face != bottom {
			return faces, fmt.Errorf("the sky of %s has no %s face (%s)", files[0].Name, faceNames[face][0], faceNames[face][1])
		}
	}
	return faces, nil
}

// crossFaces cuts up an image that is four faces wide and three high.
func crossFaces(img textures.Image) (faces [6]textures.Image, ok bool) {
	width, height := img.Size()
	side := width / 4
	if width != 4*side || height != 3*side {
		return faces, false
	}
	shrink := (side + fullSize - 1) / fullSize
	light := linear(img, shrink)
	side /= shrink
	for face, at := range [6][2]int{right: {2, 1}, left: {0, 1}, top: {1, 0}, bottom: {1, 2}, front: {1, 1}, back: {3, 1}} {
		square := textures.New[float32](side, side)
		for y := range side {
			copy(square.Row(y), light.Row(at[1]*side + y)[4*at[0]*side:])
		}
		faces[face] = square
	}
	return faces, true
}
