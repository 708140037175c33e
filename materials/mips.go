package materials

import "patina/textures/mips"

var mipRuleOf = [...]mips.Rule{
	Data: mips.Mean, Masks: mips.Mean, Color: mips.Light, Direction: mips.Normal,
	Lobe: mips.Lobe, Oxide: mips.Code, Cutout: mips.Cutout,
}

// MipRules says how each of the texture's components is averaged, in the viewport and in exports alike.
func (t Texture) MipRules() (rules mips.Rules) {
	for _, c := range t.Channels() {
		info := c.Info()
		for i := range info.Stored {
			rules[info.First+i] = mipRuleOf[info.Kind]
		}
	}
	return rules
}
