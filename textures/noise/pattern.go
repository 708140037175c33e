// Package noise makes tileable procedural patterns.
package noise

// Pattern describes a tileable grey picture. It is comparable, so it can key a cache.
type Pattern struct {
	Kind string `json:"kind"`
	// Scale is how many features fit across one tile.
	Scale float32 `json:"scale,omitzero"`
	Seed  int     `json:"seed,omitzero"`
}
