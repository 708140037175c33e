package imagefile

import (
	"patina/textures"
	"patina/textures/dds"
)

var ddsFormat = format{
	name: "dds",
	describe: func(data []byte) (Info, error) {
		t, err := dds.Parse(data)
		if err != nil {
			return Info{}, err
		}
		return Info{t.Width, t.Height, t.Format.String(), t.Levels()}, nil
	},
	decode: func(data []byte) (textures.Image, error) {
		t, err := dds.Parse(data)
		if err != nil {
			return nil, err
		}
		return t.Image(0, 0), nil
	},
}
