package assets

// DisjointSets holds each number's parent. Setting one root to another joins their sets.
type DisjointSets []int

// Reset puts each number under count in a set of its own.
func (s *DisjointSets) Reset(count int) {
	*s = (*s)[:0]
	for i := range count {
		*s = append(*s, i)
	}
}

// Root names the set that i is in.
func (s DisjointSets) Root(i int) int {
	for s[i] != i {
		s[i] = s[s[i]]
		i = s[i]
	}
	return i
}
