package kit

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"gioui.org/io/pointer"
	"gioui.org/unit"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"patina/materials"
)

// Form stacks labelled rows. Each row edits a value in place and reports a change.
type Form struct {
	// Box is the room left under the rows so far.
	Box
	// Changed is the label of the row that changed in this frame, or empty.
	Changed string
}

// Form fills the box with a scrolling form, and returns the label of the row that changed.
func (b Box) Form(name any, rows func(f *Form)) (changed string) {
	b.scroll(name, 0, func(list *Box) {
		f := Form{Box: list.Inset(Margin, 0)}
		f.Space(2 * Gap)
		rows(&f)
		f.Space(2 * Gap)
		list.Rect.Min.Y, changed = f.Rect.Min.Y, f.Changed
	})
	return changed
}

// Note records a change under a label, and passes it on.
func (f *Form) Note(label string, changed bool) bool {
	if changed {
		f.Changed = label
	}
	return changed
}

// Space leaves a gap.
func (f *Form) Space(height unit.Dp) { f.Top(height) }

// Row returns an empty row of any height.
func (f *Form) Row(height unit.Dp) Box {
	defer f.Space(Gap)
	return f.Top(height)
}

// Labelled returns the room beside a label, which shows a tip.
func (f *Form) Labelled(label, tip string) Box {
	row := f.Row(Row)
	name := row.Left(max(labelDp, row.Width()*0.3))
	name.Right(Gap)
	name.Text(Dim, label)
	name.Tip(tip)
	return row
}

// Within gives some rows a scope of their own, and disables them if off is true.
func (f *Form) Within(name any, off bool, rows func()) {
	outer := f.Box
	f.Box = f.Scope(name).Disabled(off)
	rows()
	f.Box = outer.At(f.Rect)
}

// Section starts a part that the user can fold away, and reports whether it is open.
func (f *Form) Section(title string, startsOpen bool) bool {
	toggled := State[bool](f.Box, title)
	f.Space(Gap)
	ground := f.Row(Row + 2)
	ground.Rect.Min.X, ground.Rect.Max.X = ground.Rect.Min.X-f.Px(Margin), ground.Rect.Max.X+f.Px(Margin)
	in := ground.Sense(Sensor{Name: title, Cursor: pointer.CursorPointer})
	*toggled = *toggled != in.Clicked
	open := startsOpen != *toggled
	ground.Fill(either(in.Hovered, Control, Header))
	ground.FocusRing(in)
	ground.Left(Gap)
	ground.Left(Row).Icon(either(open, icons.NavigationExpandMore, icons.NavigationChevronRight), InkDim)
	ground.Text(Strong, title)
	f.Space(either(open, Gap, -2*Gap+1))
	return open
}

// Heading labels the rows under it.
func (f *Form) Heading(title string) {
	f.Top(Row).Text(Overline, strings.ToUpper(title))
}

// Paragraph adds wrapped text.
func (f *Form) Paragraph(s Style, text string) {
	lines := f.Wrap(s, text, f.Width())
	f.Row(s.Leading()*unit.Dp(len(lines))).Lines(s, lines)
}

// Slider adds a slider.
func (f *Form) Slider(s Slider, value *float32) bool {
	return f.Note(s.Label, f.Labelled(s.Label, s.Tip).Slider(s, value))
}

// Int adds a slider for a whole number.
func (f *Form) Int(s Slider, value *int) bool {
	v := float32(*value)
	s.Whole = true
	changed := f.Slider(s, &v)
	*value = int(v)
	return changed
}

// Toggle adds a switch.
func (f *Form) Toggle(label, tip string, on *bool) bool {
	return f.Note(label, f.Labelled(label, tip).Switch(label, tip, on))
}

// Color adds a colour well.
func (f *Form) Color(label, tip string, value *materials.RGB) bool {
	return f.Note(label, f.Labelled(label, tip).ColorWell(label, "", value))
}

// Input adds a text field.
func (f *Form) Input(label, tip string, value *string) bool {
	return f.Note(label, f.Labelled(label, tip).Field(Field{Name: label}, value))
}

// Choice adds a dropdown of names, bound to an index.
func (f *Form) Choice(label, tip string, names []string, chosen *int) bool {
	return f.Note(label, f.Labelled(label, tip).Dropdown(label, "", names, chosen))
}

// Buttons adds a row of equal buttons, and returns the one clicked or −1.
func (f *Form) Buttons(buttons ...Button) (clicked int) {
	clicked = -1
	for i, cell := range f.Row(Row+2).Columns(len(buttons), Gap) {
		if cell.Button(buttons[i]) {
			clicked = i
		}
	}
	return clicked
}

// Choose adds a dropdown of values. With a nil name they are shown by Sentence.
func Choose[T comparable](f *Form, label, tip string, options []T, name func(T) string, value *T) bool {
	if name == nil {
		name = func(option T) string { return Sentence(fmt.Sprint(option)) }
	}
	names := make([]string, len(options))
	for i, option := range options {
		names[i] = name(option)
	}
	chosen := slices.Index(options, *value)
	changed := f.Choice(label, tip, names, &chosen)
	if changed {
		*value = options[chosen]
	}
	return changed
}

// Sentence turns a key such as "world_normal" into "World normal".
func Sentence(key string) string { return Capitalized(strings.ReplaceAll(key, "_", " ")) }

// Capitalized starts text with a capital.
func Capitalized(text string) string {
	letters := []rune(text)
	if len(letters) > 0 {
		letters[0] = unicode.ToUpper(letters[0])
	}
	return string(letters)
}
