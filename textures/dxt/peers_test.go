//go:build peers

package dxt

import "patina/textures/dxt/internal/peers"

func init() {
	colorPeers = []contender{{"stb_dxt", peers.STBColor}, {"libsquish", peers.SquishColor}}
	rampPeers = []contender{{"stb_dxt", peers.STBRed}}
}
