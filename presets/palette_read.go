package presets

import (
	"fmt"
	"slices"

	"patina/materials"
)

// Look reads the pictures back into rows. Where they still show what the look
// that drew them says, which may be nil, its exact numbers and its names are kept.
func (p Palette) Look(drawn *Look) (*Look, error) {
	if err := p.Check(); err != nil {
		return nil, err
	}
	plain := materials.DefaultProperties()
	look := &Look{GrimeColor: plain.GrimeColor, DustColor: plain.DustColor, EmissionMax: 1}
	if drawn != nil {
		look = drawn.Clone()
	}
	for i := range max(p.usedRows(), min(len(look.Rows), p.Base.Height/rowHeight)) {
		if i == len(look.Rows) {
			look.Rows = append(look.Rows, Row{Name: look.freeName(i)})
		}
		for block := range BlockCount {
			p.readBlock(&look.Rows[i], i, block)
		}
	}
	return look, look.Check()
}

// usedRows leaves out the black rows at the bottom, but never so many that the palette's height would change.
func (p Palette) usedRows() int {
	last := len(p.Base.Pix) - 1
	for last > 0 && (last%4 == 3 || p.Base.Pix[last] == 0 && p.Emission.Pix[last] == 0) {
		last--
	}
	return max(last/(4*paletteWidth*rowHeight), p.Base.Height/rowHeight-MaxRows/2) + 1
}

func (l *Look) freeName(row int) string {
	if row < len(BuildingRows) && l.RowByName(BuildingRows[row]) < 0 {
		return BuildingRows[row]
	}
	for number := row + 1; ; number++ {
		if name := fmt.Sprint("row ", number); l.RowByName(name) < 0 {
			return name
		}
	}
}

// readBlock takes the simplest ramp that draws the block as it is: the row's
// own, a straight one, or one with a shade for every half texel.
func (p Palette) readBlock(row *Row, index int, block Block) {
	ramp := row.Of(block)
	if *ramp != nil && p.shows(row, index, block, 0) {
		return
	}
	for _, steps := range []int{1, 2 * rampWidth} {
		*ramp = make(Ramp, steps+1)
		for i := range *ramp {
			(*ramp)[i] = p.At(index, block, float32(i)/float32(steps))
		}
		if p.shows(row, index, block, 1) {
			return
		}
	}
}

// shows reports whether a row draws the texels that lookups reach, to within some levels.
func (p Palette) shows(row *Row, index int, block Block, levels int) bool {
	near := func(a, b uint8) bool { return int(max(a, b)-min(a, b)) <= levels }
	for column := inset - 1; column <= blockWidth-inset; column++ {
		x := int(block)*blockWidth + column
		for i, texel := range row.texels(x) {
			if !slices.EqualFunc(texel[:3], p.Pictures()[i].At(x, rowHeight*index+inset)[:3], near) {
				return false
			}
		}
	}
	return true
}
