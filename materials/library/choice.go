package library

import (
	"os"
	"path/filepath"
	"strings"

	"patina/textures/userfile"
)

// FolderVariable is the environment variable that overrides the artist's choice of folder.
const FolderVariable = "PATINA_LIBRARY"

// ChoiceFile holds the path of the folder that the artist chose.
func ChoiceFile() (string, error) {
	config, err := os.UserConfigDir()
	return filepath.Join(config, "patina", "library-folder.txt"), err
}

// ChosenFolder is the folder that the window and the command line both use.
// Until the artist chooses one it lies beside their settings.
func ChosenFolder() Folder {
	if path := os.Getenv(FolderVariable); path != "" {
		return Folder(path)
	}
	file, err := ChoiceFile()
	if err != nil {
		return ""
	}
	text, _ := os.ReadFile(file)
	if path := strings.TrimSpace(string(userfile.Text(text))); path != "" {
		return Folder(path)
	}
	return Folder(filepath.Join(filepath.Dir(file), "materials"))
}
