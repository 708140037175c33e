package painting

import (
	"slices"

	"patina/materials"
)

// followOrder takes up the brush that another panel has asked for. It reports whether it just did.
func (p *painting) followOrder() bool {
	order := &p.Brush
	if !order.Wanted {
		onlyThatChannel := slices.Equal(p.channels(), []materials.Channel{order.Channel})
		isLoaded := order.Mask || onlyThatChannel && p.values[order.Channel][0] == order.Value
		order.InHand = order.InHand && isLoaded && p.View.Tool() == p.brushTool
		return false
	}
	if order.Mask {
		p.maskValue = order.Value
	} else {
		p.choose(order.Channel, true)
		p.values[order.Channel] = materials.Grey(order.Value)
	}
	p.followed = p.Selection
	p.View.SetTool(p.brushTool)
	order.Wanted, order.InHand = false, true
	return true
}
