// Package kit is Patina's widgets, in immediate mode on top of Gio.
//
// Layout is cutting rectangles: a Box is a part of the window, Top and its
// kin cut pieces off it, and a widget fills the Box that it is called on. A
// widget's state is kept for it, under its label within the Box's Scope. A
// Form stacks labelled rows, one call a row.
package kit

import (
	"image/color"

	"gioui.org/unit"

	"patina/materials"
)

// The palette, by role. The greys are neutral so that they never tint a
// material, and the one accent is verdigris.
var (
	Backdrop = grey(0x12) // behind and between panels
	Well     = grey(0x17) // what is sunk into a panel: tracks and fields
	Panel    = grey(0x21)
	Header   = grey(0x29) // section heads, menus and dialogs
	Control  = grey(0x35)
	Hover    = grey(0x42)
	Line     = grey(0x39)

	Ink      = grey(0xe6)
	InkDim   = grey(0xa8)
	InkFaint = grey(0x84)

	Accent     = color.NRGBA{0x4f, 0xc7, 0xb0, 0xff}
	AccentLit  = color.NRGBA{0x72, 0xdb, 0xc6, 0xff}
	AccentDeep = color.NRGBA{0x24, 0x4a, 0x44, 0xff} // selected rows and slider fills
	OnAccent   = color.NRGBA{0x04, 0x14, 0x11, 0xff}

	Bronze  = color.NRGBA{0xc9, 0x8a, 0x4b, 0xff}
	Warning = color.NRGBA{0xe8, 0xb5, 0x52, 0xff}
	Danger  = color.NRGBA{0xf0, 0x71, 0x66, 0xff}
	Scrim   = color.NRGBA{A: 0xd8}
)

// The grid.
const (
	Gap     unit.Dp = 4
	Margin  unit.Dp = 12
	Row     unit.Dp = 24 // the height of a control
	Bar     unit.Dp = 32 // the height of a tab strip or a tool bar
	Radius  unit.Dp = 4
	iconDp  unit.Dp = 16
	labelDp unit.Dp = 98
)

func grey(level uint8) color.NRGBA { return color.NRGBA{level, level, level, 0xff} }

// Alpha makes a colour see-through.
func Alpha(c color.NRGBA, alpha uint8) color.NRGBA {
	c.A = alpha
	return c
}

// Swatch is how a linear colour shows on screen.
func Swatch(c materials.RGB) color.NRGBA {
	v := c.SRGB()
	return color.NRGBA{v[0], v[1], v[2], 0xff}
}
