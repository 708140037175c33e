package kit

import (
	"image"
	"math"

	"gioui.org/io/key"
	"gioui.org/io/pointer"
	"gioui.org/unit"
)

// Slider describes a slider. It drags, drags finely with Shift, steps with
// the arrows, takes a typed value and resets on a double-click.
type Slider struct {
	Label, Tip string
	// Min and Max are 0 and 1 if both are zero.
	Min, Max, Default float32
	// Log spaces the values by ratio. Min must then be over zero.
	Log bool
	// Whole keeps to whole numbers.
	Whole bool
	// Meaning puts a value in physical terms, such as "IOR 1.52".
	Meaning func(float32) string
	// Marks are values that get a tick on the track.
	Marks []float32
	// Dim draws it as if it were disabled, for a value that has no effect just now. It still works.
	Dim bool
}

const numberWidth unit.Dp = 48

const (
	fineDrag  = 0.1
	arrowStep = 0.01
)

// Slider fills the box with a track and a number, and reports a change.
func (b Box) Slider(s Slider, value *float32) bool {
	if s.Min == s.Max {
		s.Min, s.Max = 0, 1
	}
	before := *value
	number := b.Right(numberWidth)
	b.Right(Gap)
	in := b.Sense(Sensor{Name: s.Label, Keys: Arrows, Cursor: pointer.CursorColResize})
	s.update(b, in, Memo[sliderState](b, s.Label), value)
	s.draw(b, in, *value)
	number.Number(Field{Name: s.Label + " value", Focus: in.Clicked && !in.Released}, value, s.Min, s.Max, s.decimals(*value))
	if s.Whole && *value != before {
		*value = float32(math.Round(float64(*value)))
	}
	if *value != before {
		b.Redraw()
	}
	return *value != before
}

type sliderState struct {
	// share is where the drag is along the track, before any rounding.
	share float32
	// fine marks a drag that has used Shift and so no longer sits under the pointer.
	fine, reset bool
}

func (s Slider) update(track Box, in Input, state *sliderState, value *float32) {
	shift := in.Modifiers.Contain(key.ModShift)
	if in.Pressed {
		*state = sliderState{share: s.share(*value), reset: in.Double}
	}
	switch steps := in.Steps(); {
	case in.Double:
		track.gesture-- // one step to undo, with the first click
		*value = s.Default
	case (in.Pressed || in.Drag.X != 0) && !state.reset:
		state.fine = state.fine || shift
		if state.fine {
			state.share += in.Drag.X / float32(track.Rect.Dx()) * either[float32](shift, fineDrag, 1)
		} else {
			state.share = in.Share(track).X
		}
		if !state.fine || in.Drag.X != 0 {
			*value = s.value(state.share)
		}
	case s.Whole && steps.X+steps.Y != 0:
		*value = clamp(*value+either[float32](steps.X+steps.Y > 0, 1, -1), s.Min, s.Max)
	case steps.X+steps.Y != 0:
		*value = s.value(s.share(*value) + (steps.X+steps.Y)*arrowStep)
	}
}

func (s Slider) share(value float32) float32 {
	value = clamp(value, s.Min, s.Max)
	if s.Log {
		return float32(math.Log(float64(value/s.Min)) / math.Log(float64(s.Max/s.Min)))
	}
	return (value - s.Min) / (s.Max - s.Min)
}

func (s Slider) value(share float32) float32 {
	share = clamp(share, 0, 1)
	if s.Log {
		return s.Min * float32(math.Pow(float64(s.Max/s.Min), float64(share)))
	}
	return s.Min + (s.Max-s.Min)*share
}

// decimals shows about four figures.
func (s Slider) decimals(value float32) int {
	if s.Whole {
		return 0
	}
	size := either(s.Log, value, max(s.Max, -s.Min))
	return clamp(3-int(math.Log10(float64(size))), 0, 3)
}

func (s Slider) draw(track Box, in Input, value float32) {
	track.Round(Well)
	x := func(v float32) int { return track.Rect.Min.X + int(s.share(v)*float32(track.Rect.Dx())) }
	active := in.Hovered || in.Held
	faded := track.Disabled(s.Dim && !active).faded
	// The fill grows from zero, so a signed value reads as one.
	filled := image.Rect(x(0), track.Rect.Min.Y, x(value), track.Rect.Max.Y)
	track.At(filled).Clip(func(Box) { track.Round(faded(either(active, AccentDeep, Control))) })
	for _, mark := range s.Marks {
		left := clamp(x(mark), track.Rect.Min.X+track.Px(2), track.Rect.Max.X-track.Px(3))
		track.At(image.Rect(left, track.Rect.Max.Y-track.Px(4), left+track.Px(1), track.Rect.Max.Y)).Fill(faded(InkFaint))
	}
	at := clamp(x(value)-track.Px(1), track.Rect.Min.X+track.Px(1), track.Rect.Max.X-track.Px(3))
	marker := track.At(image.Rect(at, track.Rect.Min.Y, at+track.Px(2), track.Rect.Max.Y))
	marker.Inset(0, 2).Fill(faded(either(active, AccentLit, Accent)))
	if s.Meaning != nil {
		// The words keep clear of the marker where they can.
		track.Disabled(s.Dim).Inset(Gap+3, 0).Text(either(s.share(value) < 0.5, Caption.End(), Caption), s.Meaning(value))
	}
	track.FocusRing(in)
}
