package weathering

import (
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"patina/materials/textfile"
	"patina/textures/userfile"
)

// The folders, within the library's, that hold a user's own files.
const (
	SubstanceFolder = "substances"
	ClimateFolder   = "climates"
)

// Entry is a Substance or a Climate.
type Entry interface {
	Title() string
	Check() error
}

//go:embed substances/*.toml climates/*.toml
var builtinFiles embed.FS

// Substances lists the built-in substances. Callers must not change it.
var Substances = sync.OnceValue(func() []Substance { return builtin[Substance](SubstanceFolder) })

// Climates lists the built-in climates. Callers must not change it.
var Climates = sync.OnceValue(func() []Climate { return builtin[Climate](ClimateFolder) })

func builtin[T Entry](folder string) []T {
	list, problems := readFolder[T](builtinFiles, folder, "")
	if problems != nil {
		panic(errors.Join(problems...))
	}
	return list
}

// SubstancesIn lists the built-in substances and those in a library folder.
// Files that cannot be read come back as problems, so that one does not hide the rest.
func SubstancesIn(library string) ([]Substance, []error) {
	return withOwn(Substances(), library, SubstanceFolder)
}

// ClimatesIn is SubstancesIn for climates.
func ClimatesIn(library string) ([]Climate, []error) {
	return withOwn(Climates(), library, ClimateFolder)
}

func withOwn[T Entry](builtins []T, library, folder string) ([]T, []error) {
	if library == "" {
		return builtins, nil
	}
	own, problems := readFolder[T](os.DirFS(library), folder, library)
	return Merge(builtins, own), problems
}

// Merge returns a list with more entries, which replace those of the same name.
func Merge[T Entry](list, more []T) []T {
	list = slices.Clone(list)
	for _, entry := range more {
		if twin := Find(list, entry.Title()); twin != nil {
			*twin = entry
		} else {
			list = append(list, entry)
		}
	}
	return list
}

// readFolder names files in its errors as if they lay under root.
func readFolder[T Entry](files fs.FS, folder, root string) (list []T, problems []error) {
	names, _ := fs.Glob(files, folder+"/[^.]*.[tT][oO][mM][lL]") // fails only for a bad pattern
	for _, name := range names {
		entry, err := readFile[T](files, name)
		if err != nil {
			problems = append(problems, userfile.Explain(filepath.Join(root, name), err))
			continue
		}
		list = append(list, entry)
	}
	return list, problems
}

// readFile goes through the JSON that projects use, so that there is one schema.
func readFile[T Entry](files fs.FS, name string) (entry T, _ error) {
	data, err := fs.ReadFile(files, name)
	if err != nil {
		return entry, err
	}
	var tree map[string]any
	if err := textfile.TOML(data, &tree); err != nil {
		return entry, err
	}
	text, err := json.Marshal(tree)
	if err == nil {
		err = textfile.Strict(text, &entry)
	}
	if err != nil {
		return entry, textfile.Plain(err)
	}
	if Key(entry.Title()) == "" {
		return entry, errors.New("it has no line like name = \"slate\"")
	}
	return entry, entry.Check()
}

// Key is a name without its case and separators.
func Key(name string) string { return strings.Join(wordsOf(strings.ToLower(name)), "_") }

// Find returns the entry of a name, in any case and spacing, or nil.
func Find[T Entry](list []T, name string) *T {
	key := Key(name)
	for i := range list {
		if Key(list[i].Title()) == key {
			return &list[i]
		}
	}
	return nil
}

// Named returns the entries of some names, leaving out any that the list lacks.
func Named[T Entry](list []T, names []string) (found []T) {
	for _, name := range names {
		if entry := Find(list, name); entry != nil {
			found = append(found, *entry)
		}
	}
	return found
}

// Choose is Find for a name that a user typed. Problems are those of reading the list.
func Choose[T Entry](list []T, problems []error, name string) (T, error) {
	if found := Find(list, name); found != nil {
		return *found, nil
	}
	var none T
	if len(problems) > 0 {
		return none, fmt.Errorf("there is none called %q, unless it is in %w", name, problems[0])
	}
	keys := make([]string, len(list))
	for i, entry := range list {
		keys[i] = Key(entry.Title())
	}
	return none, fmt.Errorf("%q is not one of %s", name, strings.Join(keys, ", "))
}

func checkShares(values map[string]float32) error {
	for _, key := range slices.Sorted(maps.Keys(values)) {
		if err := checkRange(key, values[key], 0, 1); err != nil {
			return err
		}
	}
	return nil
}
