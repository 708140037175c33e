package gpu

import "github.com/go-gl/gl/v3.3-core/gl"

// resetQuery returns the driver's way to ask whether it was reset, or nil if it has none.
// The bindings leave a function that a driver lacks as a null pointer, so only an extension can vouch for one.
func resetQuery() func() uint32 {
	switch {
	case hasExtension("GL_KHR_robustness"):
		return gl.GetGraphicsResetStatus
	case hasExtension("GL_ARB_robustness"):
		return gl.GetGraphicsResetStatusARB
	}
	return nil
}

// ReportsResets says whether the driver would tell of a reset. If not, one shows only as errors.
func (d *Device) ReportsResets() bool {
	return d.resetStatus != nil && integer(gl.RESET_NOTIFICATION_STRATEGY) == gl.LOSE_CONTEXT_ON_RESET
}

func (d *Device) wasReset(code uint32) bool {
	if d.resetStatus != nil && d.resetStatus() != gl.NO_ERROR {
		return true
	}
	return code == gl.CONTEXT_LOST || gl.GetString(gl.VERSION) == nil
}
