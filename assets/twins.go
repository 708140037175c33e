package assets

import "slices"

// Twins gives, for the edge that starts at each corner, the corner that starts
// it from the neighbouring triangle, or −1 where there is none.
func (p *Part) Twins() []int32 {
	points := p.Weld(byPosition)
	corners, starts := p.cornersByPoint(points)
	InChunks(len(points), func(first, end int) {
		for point := first; point < end; point++ {
			slices.Sort(corners[starts[point]:starts[point+1]])
		}
	})
	twins := make([]int32, len(p.Indices))
	InChunks(len(twins), func(first, end int) {
		for corner := first; corner < end; corner++ {
			next, _ := around(corner)
			from := points[p.Indices[corner]]
			to := points[p.Indices[next]]
			leaving := corners[starts[to]:starts[to+1]]
			twins[corner] = -1
			if i := findSorted(leaving, from); i >= 0 {
				twins[corner] = int32(leaving[i].corner())
			}
		}
	})
	return twins
}
