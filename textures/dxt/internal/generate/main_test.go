package main

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
)

func TestTheAssemblyIsUpToDate(t *testing.T) {
	for _, f := range files {
		want, err := f.generate()
		if err != nil {
			t.Fatal(err)
		}
		got, err := os.ReadFile(filepath.Join("..", "..", f.name))
		if err != nil || !bytes.Equal(bytes.ReplaceAll(got, []byte("\r"), nil), want) {
			t.Errorf("%s is out of date (%v): run go generate in textures/dxt", f.name, err)
		}
	}
}
