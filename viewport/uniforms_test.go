package viewport

import (
	"image"
	"strings"
	"testing"

	"patina/viewport/gpu"
)

func TestAMisspeltUniformIsAnError(t *testing.T) {
	renderer := newRig(t).renderer()
	for name, wrong := range map[string]bool{"material.dead.color": false, "material.dead.colour": true, "wear_scal": true} {
		err := renderer.do(func(p *pipeline) error {
			target := p.device.NewTarget(image.Pt(1, 1), gpu.Bytes)
			defer target.Free()
			target.Use()
			p.drawFullScreen(gpu.Replace, "flat", gpu.Uniforms{name: float32(1)})
			return nil
		})
		if named := err != nil && strings.Contains(err.Error(), name); named != wrong {
			t.Errorf("%s gives %v", name, err)
		}
	}
}
