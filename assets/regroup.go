package assets

// Regroup joins parts, and cuts the whole into as few as have at most some vertices each.
func Regroup(parts []Part, mostVertices int) []Part {
	var pieces []Part
	for _, part := range parts {
		numbers := map[uint32]uint32{}
		for corner, vertex := range part.Indices {
			if corner%3 == 0 && (pieces == nil || len(pieces[len(pieces)-1].Vertices)+3 > mostVertices) {
				pieces = append(pieces, Part{Name: part.Name})
				clear(numbers)
			}
			piece := &pieces[len(pieces)-1]
			if _, held := numbers[vertex]; !held {
				numbers[vertex] = uint32(len(piece.Vertices))
				piece.Vertices = append(piece.Vertices, part.Vertices[vertex])
			}
			piece.Indices = append(piece.Indices, numbers[vertex])
		}
	}
	return pieces
}
