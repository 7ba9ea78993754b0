package trace

import (
	"strings"

	"diffpress/diff"
	"diffpress/diff/lines"
	"diffpress/diff/token"
)

// followMoves compares the outermost statements of a bundle that changed places, each with its old
// self. One new import is enough to reorder the modules. Statements within them are never followed.
func (r *reader) followMoves() {
	if len(r.excerpt[diff.Old]) == 0 || len(r.excerpt[diff.New]) == 0 {
		return
	}
	old, new := r.statements(diff.Old), r.statements(diff.New)
	places := map[string]lines.Range{}
	for _, s := range old {
		if _, repeated := places[s.opening]; repeated {
			s.Range = lines.Range{}
		}
		places[s.opening] = s.Range
	}
	for _, s := range new {
		moved := lines.Edit{Old: places[s.opening], New: s.Range}
		if moved.Old.Len() == 0 || !r.isMostlyChanged(moved) {
			continue
		}
		for _, side := range diff.Sides {
			for i := side.Of(moved).Start; i < side.Of(moved).End; i++ {
				if a := &r.excerpt[side][i]; !a.changed() {
					r.excerpt[1-side][a.twin].twin = none
					a.twin = none
				}
			}
		}
		r.compare(moved)
		delete(places, s.opening)
	}
}

// isMostlyChanged tells a moved statement from one that stayed, and whose name was renumbered.
func (r *reader) isMostlyChanged(e lines.Edit) bool {
	x := excerpt{r.excerpt[diff.Old][e.Old.Start:e.Old.End], r.excerpt[diff.New][e.New.Start:e.New.End]}
	return 3*x.changes() >= e.Old.Len()+e.New.Len()
}

// An outerStatement is a range of atoms, known by its first line.
type outerStatement struct {
	lines.Range
	opening string
}

// statements lists the outermost statements whose first line changed, and that end within their window.
func (r *reader) statements(side diff.Side) (found []outerStatement) {
	source := r.sources[side]
	atoms := r.excerpt[side]
	margin := marginOf(source.Text)
	open := outerStatement{}
	for i := range atoms {
		a := &atoms[i]
		if i > 0 && a.window != atoms[i-1].window {
			open.opening = ""
		}
		before := source.Text[:a.start]
		if a.kind == mark || a.kind == quoted || !strings.HasSuffix(before, margin) && before != "" {
			continue
		}
		open.End = i
		if open.opening != "" {
			found = append(found, open)
		}
		open = outerStatement{Range: lines.Range{Start: i}}
		if a.inEdit {
			open.opening, _, _ = strings.Cut(source.Text[a.start:], "\n")
		}
	}
	return found
}

// marginOf returns what stands before a bundle's outermost statements, which a wrapper may indent.
func marginOf(text string) string {
	const leastStatements = 8
	counts := map[string]int{}
	for line := range strings.Lines(text) {
		if size := token.IndentSize(line); size <= 4 && size < len(line) && token.IsWordByte(line[size]) {
			counts[line[:size]]++
			if size == 0 && counts[""] == leastStatements {
				break
			}
		}
	}
	for _, indent := range [...]string{"", "\t", "  ", "    "} {
		if counts[indent] >= leastStatements {
			return "\n" + indent
		}
	}
	return "\n"
}
