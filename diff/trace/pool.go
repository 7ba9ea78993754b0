package trace

import (
	"slices"
	"sort"

	"diffpress/content/tree"
	"diffpress/diff"
)

// A pool is the atoms of all of a build's inputs, one after the other.
type pool struct {
	excerpt
	inputs []*input
	starts [][2]int // of each input, and then the ends
}

func newPool(inputs []*input, w *workspace) *pool {
	p := &pool{inputs: inputs, starts: make([][2]int, 1, len(inputs)+1)}
	for i, in := range inputs {
		x := in.excerpt(w)
		p.starts = append(p.starts, [2]int{p.starts[i][0] + len(x[0]), p.starts[i][1] + len(x[1])})
	}
	for side := range p.excerpt {
		atoms := slices.Grow(w.pooled[side][:0], p.starts[len(inputs)][side])
		windows := 0
		for i, in := range inputs {
			atoms = append(atoms, in.excerpt(w)[side]...)
			for at := p.starts[i][side]; at < len(atoms); at++ {
				a := &atoms[at]
				a.window += int32(windows)
				if !a.changed() {
					a.twin += int32(p.starts[i][1-side])
				}
			}
			windows += len(in.windows)
		}
		p.excerpt[side] = atoms
	}
	return p
}

func (p *pool) part(i int) (x excerpt) {
	for side := range x {
		x[side] = p.excerpt[side][p.starts[i][side]:p.starts[i+1][side]]
	}
	return x
}

// explainsAny reports whether a changed atom here is the partner of a changed name or value of the build.
func (x *excerpt) explainsAny(build excerpt) bool {
	for side, atoms := range x {
		for i := range atoms {
			if a := &atoms[i]; a.changed() && a.matched() && a.kind >= name && build[side][a.match].changed() {
				return true
			}
		}
	}
	return false
}

// claims returns a function that gives the atom of the pool which a map claims for one of the
// build, or none. It must be asked in the order of the build's text. Without a map it is nil.
func (p *pool) claims(side diff.Side, m *sourceMap, text string) func(*atom) int {
	if m == nil {
		return nil
	}
	byFile := map[*tree.File]int{}
	for i, in := range p.inputs {
		if source := in.sources[side]; source != nil {
			byFile[source.File] = i
		}
	}
	w := walker{text: text}
	return func(a *atom) int {
		claim := m.segmentAt(w.to(int(a.start)))
		i, known := byFile[claim.file]
		if !known {
			return none
		}
		text := p.inputs[i].sources[side].Lines
		atoms := p.part(i)[side]
		line := int(claim.source.line)
		if line < 0 || line >= text.Len() {
			return none
		}
		// A column is at most as many bytes into its line, and the search goes on from there.
		offset := text.Offset(line) + max(0, int(claim.source.column))
		at := sort.Search(len(atoms), func(i int) bool { return atoms[i].end() > offset })
		if at == len(atoms) || int(atoms[at].start) >= text.Offset(line+1) {
			return none
		}
		return p.starts[i][side] + at
	}
}
