package manifest

import (
	"bytes"
	"testing"

	"pgregory.net/rapid"

	"patina/materials"
)

// A property added to materials.Properties fails here until the manifest carries it.
func TestEveryPropertySurvives(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := rapid.Make[materials.Properties]().Draw(t, "properties")
		want.Shader = rapid.SampledFrom(materials.Shaders).Draw(t, "shader")
		var file bytes.Buffer
		if err := (&Manifest{Material: MaterialOf(want)}).Encode(&file); err != nil {
			t.Fatal(err)
		}
		got, err := Decode(file.Bytes())
		want.Tiling.Repeat, want.ReliefTiling.Repeat = want.Tiling.Scale(), want.ReliefTiling.Scale()
		if err != nil || got.Properties() != want {
			t.Fatalf("%s gave %v", &file, err)
		}
	})
}
