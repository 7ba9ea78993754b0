package lines

// SharedPrefix returns how many bytes two texts have in common at their start.
func SharedPrefix(a, b string) (size int) {
	for size < min(len(a), len(b)) && a[size] == b[size] {
		size++
	}
	return size
}

// SharedEnds returns how many bytes two texts have in common at their start and, of the rest, at their end.
func SharedEnds(a, b string) (prefix, suffix int) {
	prefix = SharedPrefix(a, b)
	for suffix < min(len(a), len(b))-prefix && a[len(a)-1-suffix] == b[len(b)-1-suffix] {
		suffix++
	}
	return prefix, suffix
}
