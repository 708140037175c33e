//go:build !amd64

package vector

func widenLanes([]float32, []uint16, float32) int { return 0 }

func stretchLanes([]float32, float32, float32) int { return 0 }

func mixLanes(_, _, _, _ []float32) int { return 0 }

func normalizeLanes(_, _, _ []float32) int { return 0 }

func addFadedLanes(_, _, _ []float32, _, _ float32) int { return 0 }
