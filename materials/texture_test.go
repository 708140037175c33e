package materials

import (
	"encoding/json"
	"testing"
)

func TestTheTableGivesEveryComponentOneChannel(t *testing.T) {
	for texture := range TextureCount {
		if texture.String() == "" || len(texture.Channels()) == 0 {
			t.Fatalf("texture %d lacks a row or a channel", texture)
		}
		next := 0
		for _, c := range texture.Channels() {
			info := c.Info()
			if info.First != next || info.Stored > 1 && info.First != 0 {
				t.Errorf("%v starts at component %d of %v", c, info.First, texture)
			}
			next += info.Stored
		}
		if next > 4 {
			t.Errorf("%v has %d components", texture, next)
		}
	}
	for c := range ChannelCount {
		if found, _ := ChannelByKey(c.String()); found != c {
			t.Errorf("two channels are called %q", c)
		}
	}
}

func TestTexelsAreReadByTextureName(t *testing.T) {
	var texels Texels
	if err := json.Unmarshal([]byte(`{"zones": [1, 2, 3, 4], "detail": [5, 6, 7, 8]}`), &texels); err != nil {
		t.Fatal(err)
	}
	if texels.Byte(Ageing) != 2 || texels.Detail[3] != 8 || texels.Of[ColorMap] != ColorMap.Neutral() {
		t.Errorf("read %v", texels)
	}
}
