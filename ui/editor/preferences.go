package editor

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"sync"

	"patina/materials/textfile"
	"patina/stack/safefile"
)

// preferences are what outlasts a session without belonging to a project.
type preferences struct {
	// stored also keeps what another release wrote and this one has no use for.
	stored     map[string]json.RawMessage
	remembered map[string]any
	lastFolder string
	writing    sync.Mutex
}

func (s *Session) preferencesPath() string { return filepath.Join(s.Folder, "preferences.json") }

func (s *Session) loadPreferences() {
	s.stored, s.remembered = map[string]json.RawMessage{"version": []byte("1")}, map[string]any{}
	data, err := os.ReadFile(s.preferencesPath())
	if err == nil {
		err = textfile.JSON(data, &s.stored)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		s.Warn(fmt.Sprintf("%s could not be read, so the window has its first layout: %v", s.preferencesPath(), err))
	}
	s.Remember("last_folder", &s.lastFolder)
}

// Remember fills a variable with what it held last time, and keeps it for next time.
func (s *Session) Remember(name string, variable any) {
	s.remembered[name] = variable
	if data, ok := s.stored[name]; ok {
		_ = json.Unmarshal(data, variable) // what no longer fits keeps its default
	}
}

// SavePreferences writes what is remembered now, without waiting for the session's end.
func (s *Session) SavePreferences() {
	data := s.encodePreferences()
	s.workers.Go(func() {
		if err := s.writePreferences(data); err != nil {
			s.Post(func() { s.Fail(err) })
		}
	})
}

func (s *Session) encodePreferences() []byte {
	all := map[string]any{}
	for name, data := range s.stored {
		all[name] = data
	}
	maps.Copy(all, s.remembered)
	data, _ := json.MarshalIndent(all, "", "\t") // plain data
	return data
}

func (s *Session) writePreferences(data []byte) error {
	s.writing.Lock()
	defer s.writing.Unlock()
	return safefile.Write(s.preferencesPath(), safefile.Bytes(data))
}
