package kit

import (
	"image"
	"image/color"
	"strings"

	"gioui.org/text"
	"gioui.org/unit"
)

// Style is how text looks.
type Style struct {
	Size  unit.Dp
	Bold  bool
	Color color.NRGBA
	Align text.Alignment
}

// The styles of text.
var (
	Body     = Style{Size: 12, Color: Ink}
	Dim      = Style{Size: 12, Color: InkDim}
	Strong   = Style{Size: 12, Bold: true, Color: Ink}
	Caption  = Style{Size: 11, Color: InkDim}
	Overline = Style{Size: 10, Bold: true, Color: InkFaint}
	Title    = Style{Size: 15, Bold: true, Color: Ink}
)

// In is the style in another colour.
func (s Style) In(c color.NRGBA) Style {
	s.Color = c
	return s
}

// Middle is the style, centred.
func (s Style) Middle() Style {
	s.Align = text.Middle
	return s
}

// End is the style, set to the right.
func (s Style) End() Style {
	s.Align = text.End
	return s
}

// Leading is the distance between wrapped lines.
func (s Style) Leading() unit.Dp { return s.Size + 5 }

func (u *UI) run(s Style, line string) run { return run{faceKey{u.Px(s.Size), s.Bold}, line} }

// Measure is the width of a line of text.
func (u *UI) Measure(s Style, line string) unit.Dp { return u.Dp(u.rasters.width(u.run(s, line)) + 1) }

// Text draws one line, centred from top to bottom and shortened to fit.
func (b Box) Text(s Style, line string) {
	if line == "" || !b.Visible() {
		return
	}
	r := b.rasters.fit(b.run(s, line), b.Rect.Dx())
	spare := b.Rect.Dx() - b.rasters.width(r)
	x := 0
	switch s.Align {
	case text.Middle:
		x = spare / 2
	case text.End:
		x = spare
	}
	if b.rasters.foreign(r) {
		b.drawShaped(r, s, b.Rect.Min.Add(image.Pt(x, r.baseline(b.Rect.Dy()))))
		return
	}
	picture := b.rasters.rasterize(r, b.faded(s.Color))
	corner := b.Rect.Min.Add(image.Pt(x, (b.Rect.Dy()-picture.Size().Y)/2))
	b.At(image.Rectangle{corner, corner.Add(picture.Size())}).Image(picture)
}

// Label cuts a line of text's own width off the left of the box, and draws it.
func (b *Box) Label(s Style, line string) { b.Left(b.Measure(s, line)).Text(s, line) }

// Wrap breaks text into lines of at most a width.
func (u *UI) Wrap(s Style, paragraphs string, width unit.Dp) (lines []string) {
	for paragraph := range strings.Lines(paragraphs) {
		line := ""
		for word := range strings.FieldsSeq(paragraph) {
			longer := strings.TrimPrefix(line+" "+word, " ")
			if line != "" && u.Measure(s, longer) > width {
				lines = append(lines, line)
				longer = word
			}
			line = longer
			for u.Measure(s, line) > width && len([]rune(line)) > 1 {
				head := strings.TrimSuffix(u.rasters.fit(u.run(s, line), u.Px(width)-1).text, "…")
				head = either(head == "", string([]rune(line)[0]), head)
				lines = append(lines, head)
				line = line[len(head):]
			}
		}
		lines = append(lines, line)
	}
	return lines
}

// Lines draws wrapped text from the top of the box.
func (b Box) Lines(s Style, lines []string) {
	for _, line := range lines {
		b.Top(s.Leading()).Text(s, line)
	}
}
