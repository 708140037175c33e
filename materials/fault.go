package materials

import "iter"

// Severity says how sure it is that a fault is a mistake.
type Severity string

// The severities.
const (
	Impossible Severity = "impossible"
	Unlikely   Severity = "unlikely"
)

// Color is what the validation view shows it in: red or purple.
func (s Severity) Color() RGB {
	if s == Impossible {
		return FromSRGB(240, 24, 24)
	}
	return FromSRGB(160, 48, 240)
}

// Fault is one way in which a surface differs from any real one.
type Fault int

// The faults. The impossible ones come first.
const (
	TooDark Fault = iota
	TooBright
	DarkMetal
	InwardNormal
	OverlappingUVs
	UnlikelyIOR
	ReservedOxide
	SRGBNormal
	SRGBRelief
	MissedRays
	SmoothDecayed
	SmoothDead
	SmoothMottle
	ShinyDead
	FaultCount
)

// FaultInfo tells an artist what is wrong and what to do.
type FaultInfo struct {
	Key      string   `json:"rule"`
	Severity Severity `json:"severity"`
	Cause    string   `json:"cause"`
	Fix      string   `json:"fix"`
}

var faultTable = [FaultCount]FaultInfo{
	TooDark: {"too_dark", Impossible, "The colour is too dark: under 30 sRGB, which is darker than charcoal.",
		"Lighten Albedo, and leave shadows to Occlusion."},
	TooBright: {"too_bright", Impossible, "The colour is too bright: over 240 sRGB, which is brighter than fresh snow.",
		"Darken Albedo. If it should glow, use Emission."},
	DarkMetal: {"dark_metal", Impossible, "The metal is too dark: bare metal is at least 155 sRGB.",
		"Lighten Albedo, or lower MSpec where the metal is painted, dirty or oxidised."},
	InwardNormal: {"inward_normal", Impossible, "Normals point inward, under the surface.",
		"Use a tangent-space normal map, whose blue is over 128, or bake it again."},
	OverlappingUVs: {"overlapping_uvs", Impossible, "Object UVs overlap, so different places share their occlusion, light and wear.",
		"Give the model a second UV set that stays within 0 to 1 and never overlaps, or let Patina make one."},
	UnlikelyIOR: {"unlikely_ior", Unlikely, "The coat's IOR is unlikely: outside the range from ice (1.31) to diamond (2.42).",
		"Set Gloss near IOR 1.5. For a duller surface, lower Purity or Smoothness instead."},
	ReservedOxide: {"reserved_agedcolor", Unlikely,
		"AgedColor is in the reserved range near 0.75, where compression flips it between green and clear.",
		"Use 0.625 or less for a coloured oxide, or 1 for a clear film."},
	SRGBNormal: {"srgb_normal", Unlikely, "The normals all lean one way, as when a normal map is saved as sRGB.",
		"Export the normal map again as linear data, so that flat is 128, 128, 255."},
	SRGBRelief: {"srgb_relief", Unlikely, "The relief normals all lean one way, as when a normal map is saved as sRGB.",
		"Export the normal map again as linear data, so that flat is 128, 128, 255."},
	MissedRays: {"missed_rays", Unlikely, "The high-poly bake found no surface here, so the normals are flat.",
		"Check that the two models lie together and that their parts' names pair up. Then bake with a longer Distance, or a cage."},
	SmoothDecayed: {"smooth_decayed", Unlikely, "The decayed version is smoother than the made one.",
		"Lower the decayed swatch's Smoothness."},
	SmoothDead: {"smooth_dead", Unlikely, "The dead version is smoother than the made one.",
		"Lower the dead swatch's Smoothness."},
	SmoothMottle: {"smooth_mottle", Unlikely, "The dead version's mottle is smoother than the made one.",
		"Lower the mottle swatch's Smoothness."},
	ShinyDead: {"shiny_dead", Unlikely, "The dead version still shines, like wet plastic.",
		"Lower the Smoothness of the dead and mottle swatches, or raise their Cover."},
}

// Info is the fault's row of the table.
func (f Fault) Info() FaultInfo { return faultTable[f] }

// Faults is a set of them.
type Faults uint16

// If is the set that holds f when a condition holds, and is otherwise empty.
func (f Fault) If(found bool) Faults {
	if found {
		return 1 << f
	}
	return 0
}

// All visits the set, worst first.
func (set Faults) All() iter.Seq[Fault] {
	return func(yield func(Fault) bool) {
		for f := range FaultCount {
			if set&(1<<f) != 0 && !yield(f) {
				return
			}
		}
	}
}
