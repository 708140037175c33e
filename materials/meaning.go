package materials

import "fmt"

// agedColors names the codes of AgedColor.
var agedColors = []struct {
	Name string
	Code float32
}{{"black", 0}, {"red", 0.25}, {"orange", 0.5}, {"green", 0.625}, {"clear", 1}}

// Meaning says what a channel's value is in physical terms, or is empty if the number speaks for itself.
func (c Channel) Meaning(v float32) string {
	switch c {
	case Gloss:
		return fmt.Sprintf("IOR %.2f", IOR(v))
	case Smoothness:
		return fmt.Sprintf("roughness %.2f", Roughness(v))
	case MSpec:
		return fmt.Sprintf("%.0f%% metal", 100*v)
	case Purity:
		return fmt.Sprintf("%.0f%% coat", 100*v)
	case Occlusion:
		return fmt.Sprintf("%.0f%% open", 100*v)
	case Faction:
		return fmt.Sprintf("%.0f%% team", 100*v)
	case Ageing:
		return fmt.Sprintf("%.0f%% aged", 100*v)
	case Height, ReliefHeight:
		return fmt.Sprintf("%.0f%% deep", 100*(1-v))
	case AgedColor:
		return oxideName(v)
	case DetailMod:
		return grainName(v)
	case Alpha, ReliefAlpha:
		if v >= 0.5 {
			return "solid"
		}
		return "cut out"
	}
	return ""
}

func oxideName(code float32) string {
	if code == 0 {
		return "black, or its own" // weathering then takes the substance's
	}
	nearest := agedColors[0]
	for _, oxide := range agedColors {
		if code > (nearest.Code+oxide.Code)/2 || code >= ClearOxide {
			nearest = oxide
		}
	}
	return nearest.Name + " oxide"
}

func grainName(detailMod float32) string {
	switch {
	case detailMod > 0.51:
		return "in shine"
	case detailMod > 0.49:
		return "no grain"
	}
	return "in shading"
}
