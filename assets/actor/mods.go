package actor

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"strings"

	"patina/assets"
	"patina/textures/userfile"
)

// installedMods is where Linux packages put the game's own mods.
var installedMods = []string{"/usr/share/games/0ad/mods", "/usr/share/0ad/data/mods"}

// mods finds art as the game does: in the actor's own mod, and then in the others.
type mods struct {
	dirs []string
	// archives are opened when first needed. One that is missing is nil.
	archives map[string]*zip.ReadCloser
	// beside is the actor's own folder, for one that was copied out of its mod.
	beside string
	finder assets.Finder
}

func findMods(actorPath string) *mods {
	m := &mods{archives: map[string]*zip.ReadCloser{}, beside: filepath.Dir(actorPath)}
	folders := installedMods
	for dir := m.beside; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if strings.EqualFold(filepath.Base(dir), "art") {
			own := filepath.Dir(dir)
			m.dirs = []string{own}
			folders = append([]string{filepath.Dir(own)}, folders...)
			break
		}
	}
	for _, folder := range folders {
		entries, _ := os.ReadDir(folder)
		for _, entry := range entries {
			dir := filepath.Join(folder, entry.Name())
			if _, err := os.Stat(filepath.Join(dir, "mod.json")); err == nil || entry.Name() == "public" {
				m.dirs = append(m.dirs, dir)
			}
		}
	}
	return m
}

func (m *mods) close() {
	for _, archive := range m.archives {
		if archive != nil {
			archive.Close()
		}
	}
}

// find returns a loose file's path, or else a packed file's bytes. The game
// ships only converted files, whose names end in cached.
func (m *mods) find(folder, name, cached string) (loose string, packed []byte, err error) {
	name = path.Join("art", folder, strings.ReplaceAll(strings.TrimSpace(name), `\`, "/"))
	for _, dir := range m.dirs {
		for _, candidate := range []string{name, name + cached} {
			if found, ok := m.finder.AnyCase(filepath.Join(dir, candidate)); ok {
				return found, nil, nil
			}
			if data, err := m.unpack(dir, candidate); err == nil {
				return "", data, nil
			}
		}
	}
	if found, ok := m.finder.AnyCase(filepath.Join(m.beside, path.Base(name))); ok {
		return found, nil, nil
	}
	return "", nil, fmt.Errorf("%q is not in its mod, the mods beside it or the installed game", name)
}

func (m *mods) read(folder, name, cached string) (loose string, data []byte, err error) {
	loose, data, err = m.find(folder, name, cached)
	if loose != "" {
		data, err = userfile.Read(loose)
	}
	return loose, data, err
}

func (m *mods) unpack(dir, name string) ([]byte, error) {
	if _, tried := m.archives[dir]; !tried {
		m.archives[dir], _ = zip.OpenReader(filepath.Join(dir, filepath.Base(dir)+".zip"))
	}
	if m.archives[dir] == nil {
		return nil, os.ErrNotExist
	}
	file, err := m.archives[dir].Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if info, err := file.Stat(); err != nil || uint64(info.Size()) > userfile.MaxSize {
		return nil, errors.New("it is too large")
	}
	return io.ReadAll(file)
}
