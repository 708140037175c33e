package assets

// DisjointSets is a union-find forest. It holds each number's parent.
type DisjointSets []int

// Reset puts each number under count in a set of its own.
func (s *DisjointSets) Reset(count int) {
	*s = (*s)[:0]
	for i := range count {
		*s = append(*s, i)
	}
}

// Join merges the set of i into the set of j.
func (s DisjointSets) Join(i, j int) { s[s.Root(i)] = s.Root(j) }

// Root names the set that i is in.
func (s DisjointSets) Root(i int) int {
	for s[i] != i {
		s[i] = s[s[i]]
		i = s[i]
	}
	return i
}
