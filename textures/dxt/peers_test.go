//go:build peers

package dxt

import "patina/textures/dxt/internal/peers"

func init() {
	colorPeers = []contender{{"stb_dxt", DXT1, peers.STBColor}, {"libsquish", DXT1, peers.SquishColor}}
	rampPeers = []contender{{"stb_dxt", BC4, peers.STBRed}}
}
