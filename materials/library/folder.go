package library

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"patina/materials/weathering"
	"patina/textures/userfile"
)

// maxFileSize leaves room for several 4K pictures.
const maxFileSize = 512 << 20

// Folder is where artists keep their own materials. A team shares one by
// putting it on a shared drive or under version control.
type Folder string

// File is where a material of that name is saved.
func (f Folder) File(name string) string { return filepath.Join(string(f), FileName(name)+".toml") }

// List returns the built-in materials and the folder's, by category and name.
// One in the folder hides a built-in one of the same name. Files that cannot be
// read come back as problems, so that one of them does not hide the rest.
func (f Folder) List() (list []*Material, problems []error) {
	named := map[string]*Material{}
	for _, m := range Builtins() {
		named[Key(m.Name)] = m
	}
	own, problems := f.read()
	for _, m := range own {
		if twin := named[Key(m.Name)]; twin != nil && twin.Path != "" {
			problems = append(problems, fmt.Errorf("%s: %s already has the name %q", m.Path, twin.Path, m.Name))
			continue
		}
		named[Key(m.Name)] = m
	}
	for _, m := range named {
		list = append(list, m)
	}
	return sorted(list), problems
}

func (f Folder) read() (list []*Material, problems []error) {
	if f == "" {
		return nil, nil
	}
	_ = fs.WalkDir(os.DirFS(string(f)), ".", func(name string, entry fs.DirEntry, err error) error {
		path := filepath.Join(string(f), name)
		switch {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			problems = append(problems, userfile.Explain(path, err))
		case name != "." && strings.HasPrefix(entry.Name(), "."):
			if entry.IsDir() {
				return fs.SkipDir
			}
		case !entry.IsDir() && isMaterialFile(name):
			if m, err := Read(path); err == nil {
				list = append(list, m)
			} else if !isWeatheringFile(name) {
				problems = append(problems, err)
			}
		}
		return nil
	})
	return list, problems
}

// Find returns the material that has a name, in any case and spacing, or that a .toml file holds.
func (f Folder) Find(name string) (*Material, error) {
	if isMaterialFile(name) {
		return Read(name)
	}
	// A broken file of this name must not quietly give way to a built-in material.
	if m, err := Read(f.File(name)); f != "" && err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	} else if f != "" && err == nil && Key(m.Name) == Key(name) {
		return m, nil
	}
	list, problems := f.List()
	var near, tagged []string
	for _, m := range list {
		if Key(m.Name) == Key(name) {
			return m, nil
		}
		switch {
		case strings.Contains(Key(m.Name), Key(name)):
			near = append(near, m.Name)
		case m.Matches(name):
			tagged = append(tagged, m.Name)
		}
	}
	near = append(near, tagged...)
	if near != nil {
		return nil, fmt.Errorf("the library has no material called %q, but it has %q", name, near[:min(len(near), 5)])
	}
	if len(problems) > 0 {
		return nil, fmt.Errorf("the library has no material called %q, unless it is in %w", name, problems[0])
	}
	return nil, fmt.Errorf("the library has no material called %q; \"patina library\" lists them", name)
}

// Read reads one material's file.
func Read(path string) (*Material, error) {
	if info, err := os.Stat(path); err == nil && info.Size() > maxFileSize {
		return nil, fmt.Errorf("%s: it is larger than the limit of %d MB", path, maxFileSize>>20)
	}
	data, err := userfile.Read(path)
	if err != nil {
		return nil, userfile.Explain(path, err)
	}
	m, err := Decode(data)
	if err == nil {
		err = m.findSubstances()
	}
	if err != nil {
		return nil, userfile.Explain(path, err)
	}
	m.Path = path
	m.Category = cmp.Or(strings.TrimSpace(m.Category), OwnCategory)
	return m, nil
}

// OwnCategory is the category of an artist's material that names none.
const OwnCategory = "Mine"

func isWeatheringFile(name string) bool {
	return strings.HasPrefix(name, weathering.SubstanceFolder+"/") || strings.HasPrefix(name, weathering.ClimateFolder+"/")
}

// findSubstances gives a material the descriptions of the user's own substances that it names.
func (m *Material) findSubstances() error {
	for _, name := range m.Substances() {
		if weathering.Find(m.OwnSubstances, name) != nil || weathering.Find(weathering.Substances(), name) != nil {
			continue
		}
		known, problems := weathering.SubstancesIn(string(ChosenFolder()))
		s, err := weathering.Choose(known, problems, name)
		if err != nil {
			return fmt.Errorf("substance: %w", err)
		}
		m.OwnSubstances = append(m.OwnSubstances, s)
	}
	for _, s := range m.OwnSubstances {
		if err := s.Check(); err != nil {
			return fmt.Errorf("%s: %w", s.Name, err)
		}
	}
	return nil
}

func isMaterialFile(name string) bool { return strings.EqualFold(filepath.Ext(name), ".toml") }

func sorted(list []*Material) []*Material {
	slices.SortFunc(list, func(a, b *Material) int {
		return cmp.Or(cmp.Compare(Key(a.Category), Key(b.Category)), cmp.Compare(Key(a.Name), Key(b.Name)))
	})
	return list
}
