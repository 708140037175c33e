package viewport

import (
	"errors"
	"io"
	"log"
	"os"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"patina/textures/fault"
)

func TestAPanicOnTheOpenGLThreadIsAnErrorAndTheNextFrameIsDrawn(t *testing.T) {
	log.SetOutput(io.Discard)
	defer log.SetOutput(os.Stderr)
	r := newRig(t, card(mgl32.Vec3{}))
	err := r.renderer().do(func(*pipeline) error { panic("on purpose") })
	if _, isFault := errors.AsType[*fault.Error](err); !isFault {
		t.Errorf("got %v", err)
	}
	r.shoot(1)
}
