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

// Prefs are what outlasts a session without belonging to a project.
type Prefs struct {
	session *Session
	// stored also keeps what another release wrote and this one has no use for.
	stored     map[string]json.RawMessage
	remembered map[string]any
	writing    sync.Mutex
}

func (p *Prefs) path() string { return filepath.Join(p.session.Folder, "preferences.json") }

func (p *Prefs) load() {
	p.stored = map[string]json.RawMessage{"version": []byte("1")}
	p.remembered = map[string]any{}
	data, err := os.ReadFile(p.path())
	if err == nil {
		err = textfile.JSON(data, &p.stored)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		p.session.Messages.Warn(fmt.Sprintf("%s could not be read, so the window has its first layout: %v", p.path(), err))
	}
}

// Remember fills a variable with what it held last time, and keeps it for next time.
func (p *Prefs) Remember(name string, variable any) {
	p.remembered[name] = variable
	if data, ok := p.stored[name]; ok {
		_ = json.Unmarshal(data, variable) // what no longer fits keeps its default
	}
}

// Save writes what is remembered now, without waiting for the session's end.
func (p *Prefs) Save() {
	data := p.encode()
	p.session.Jobs.workers.Go(func() {
		if err := p.write(data); err != nil {
			p.session.Post(func() { p.session.Messages.Error(err) })
		}
	})
}

func (p *Prefs) encode() []byte {
	all := map[string]any{}
	for name, data := range p.stored {
		all[name] = data
	}
	maps.Copy(all, p.remembered)
	data, _ := json.MarshalIndent(all, "", "\t") // plain data
	return data
}

func (p *Prefs) write(data []byte) error {
	p.writing.Lock()
	defer p.writing.Unlock()
	return safefile.Write(p.path(), safefile.Bytes(data))
}
