package export

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"patina/materials/textfile"
	"patina/textures/userfile"
)

//go:embed packings/*.toml
var builtinPackings embed.FS

const packingVersion, packingExtension, namePlace = 1, ".toml", "{name}"

// packing is a target defined as data: the maps that an engine wants, and what goes in each component.
type packing struct {
	Version int         `toml:"version"`
	Label   string      `toml:"label"`
	Tip     string      `toml:"tip"`
	Maps    []packedMap `toml:"map"`
}

type packedMap struct {
	File     string `toml:"file"`
	Channels []pick `toml:"channels"`
	// SkipIfAll leaves the file out if every texel starts with these values.
	SkipIfAll []uint8 `toml:"skip_if_all"`
}

// PackingFolder is where users put packings of their own. It is empty if they have no home.
func PackingFolder() string {
	config, err := os.UserConfigDir()
	if err != nil {
		return ""
	}
	return filepath.Join(config, "patina", "packings")
}

// packingTargets lists the user's packings, and then those of ours that they have not replaced.
func packingTargets() (targets []Target) {
	own, _ := os.ReadDir(PackingFolder())
	for _, entry := range own {
		if isPackingFile(entry.Name()) {
			targets = append(targets, readPacking(filepath.Join(PackingFolder(), entry.Name())))
		}
	}
	builtins, _ := fs.Glob(builtinPackings, "packings/*")
	for _, name := range builtins {
		data, err := builtinPackings.ReadFile(name)
		if t := packingTarget(name, data, err); !slices.ContainsFunc(targets, named(t.Name)) {
			targets = append(targets, t)
		}
	}
	slices.SortFunc(targets, func(a, b Target) int { return strings.Compare(a.Name, b.Name) })
	return targets
}

func isPackingFile(name string) bool { return strings.EqualFold(filepath.Ext(name), packingExtension) }

func readPacking(path string) Target {
	data, err := os.ReadFile(path)
	return packingTarget(path, data, err)
}

// packingTarget lists a faulty file too, so that choosing it says what is wrong.
func packingTarget(path string, data []byte, err error) Target {
	var p packing
	if err == nil {
		err = p.parse(data)
	}
	name := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	t := Target{
		Name: strings.ToLower(name), Label: cmp.Or(p.Label, name), Tip: p.Tip, MetalRough: true, OneCondition: true,
		order: 40, write: p.write, fault: userfile.Explain(path, err),
	}
	if t.fault != nil {
		t.Tip = t.fault.Error()
	}
	return t
}

func (p *packing) parse(data []byte) error {
	err := textfile.TOML(data, p)
	if p.Version > packingVersion {
		return fmt.Errorf("it is format version %d, from a newer Patina", p.Version)
	}
	if err != nil {
		return err
	}
	if len(p.Maps) == 0 {
		return errors.New("it has no [[map]]")
	}
	for i := range p.Maps {
		if err := p.Maps[i].check(p.Maps[:i]); err != nil {
			return fmt.Errorf("the map %q %w", p.Maps[i].File, err)
		}
	}
	return nil
}

func (m *packedMap) check(earlier []packedMap) error {
	if strings.EqualFold(filepath.Ext(m.File), ".png") {
		m.File = m.File[:len(m.File)-len(".png")]
	}
	switch {
	case !strings.Contains(m.File, namePlace):
		return errors.New("needs " + namePlace + " in its file name, for the object's")
	case strings.ContainsAny(m.File, `/\:`):
		return errors.New("must be a plain file name, with no folder")
	case slices.ContainsFunc(earlier, func(other packedMap) bool { return strings.EqualFold(other.File, m.File) }):
		return errors.New("is listed twice")
	case len(m.Channels) != 3 && len(m.Channels) != 4:
		return errors.New("needs three or four channels")
	case len(m.SkipIfAll) > len(m.Channels):
		return errors.New("has more values in skip_if_all than channels")
	}
	return nil
}

func (m *packedMap) recipe() recipe {
	r := recipeOf()
	copy(r[:], m.Channels)
	return r
}
