package materials

// heightPairs pairs each height with the normal that it makes bumps in.
var heightPairs = [...]struct{ height, normal Channel }{{Height, Normal}, {ReliefHeight, ReliefNormal}}

// NormalOf is the normal that a height makes bumps in.
func (c Channel) NormalOf() (normal Channel, isHeight bool) {
	for _, pair := range heightPairs {
		if pair.height == c {
			return pair.normal, true
		}
	}
	return 0, false
}

// IsHeight reports whether the channel is a height.
func (c Channel) IsHeight() bool {
	_, isHeight := c.NormalOf()
	return isHeight
}

// HeightOf is the texture's height, if it has one.
func (t Texture) HeightOf() (_ Channel, found bool) {
	for _, pair := range heightPairs {
		if pair.height.Info().Texture == t {
			return pair.height, true
		}
	}
	return 0, false
}
