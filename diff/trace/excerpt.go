package trace

import (
	"slices"
	"sort"
	"strings"

	"diffpress/diff"
	"diffpress/diff/lines"
)

// atomsIn estimates how many atoms so many of the bytes hold, a little too high for typical code.
func (c *cutting) atomsIn(bytes int) int {
	if c.minified {
		return bytes * 5 / 8
	}
	return bytes / 4
}

// An excerpt is the atoms in and around a file's edits, by side. The rest of the file is never cut up.
type excerpt [2][]atom

// A reader makes the excerpt of one file.
type reader struct {
	*cutting
	excerpt
	differ *lines.Differ
	edits  []lines.Edit // of atoms
	texts  [2][]string
}

// read cuts the windows into atoms, and pairs those that did not change.
// respell turns an old string into what it would be if only versions and file names had changed.
func (c *cutting) read(differ *lines.Differ, respell *strings.Replacer, memory excerpt) excerpt {
	r := &reader{cutting: c, differ: differ}
	var modules [2]module
	for side, source := range c.sources {
		if source != nil && len(c.windows) > 0 && !c.exact {
			modules[side] = readModule(source)
		}
		r.excerpt[side] = slices.Grow(memory[side][:0], c.atomsIn(c.sizes[side]))
	}
	for number, w := range c.windows {
		first := [2]int{len(r.excerpt[diff.Old]), len(r.excerpt[diff.New])}
		edits := len(r.edits)
		r.readWindow(w, first)
		for side, atoms := range r.excerpt {
			if len(r.edits) == edits {
				r.excerpt[side] = atoms[:first[side]]
				continue
			}
			for i := first[side]; i < len(atoms); i++ {
				atoms[i].window = int32(number)
			}
			if !c.exact {
				readIdioms(atoms[first[side]:])
				modules[side].mark(atoms[first[side]:])
			}
		}
	}
	if c.bundle && !c.minified {
		r.followMoves()
	}
	r.pairRespelt(respell)
	r.markTouched()
	if !c.exact {
		r.exemptHelpers()
	}
	return r.excerpt
}

// readWindow compares each edit's atoms, and those between the edits: a changed line can make a comment of them.
func (r *reader) readWindow(w window, first [2]int) {
	for side, source := range r.sources {
		if source != nil {
			r.excerpt[side] = appendAtoms(r.excerpt[side], source, w.bounds[side].Start, w.bounds[side].End)
		}
	}
	indexOf := func(side diff.Side, offset int) int {
		atoms := r.excerpt[side][first[side]:]
		return first[side] + sort.Search(len(atoms), func(i int) bool { return atoms[i].end() > offset })
	}
	if r.minified { // its rows need not break alike, so one side may have more context
		var before, after [2]int
		for _, side := range diff.Sides {
			before[side] = indexOf(side, w.edits[0][side].Start) - first[side]
			after[side] = len(r.excerpt[side]) - indexOf(side, w.edits[len(w.edits)-1][side].End)
		}
		for side, atoms := range r.excerpt {
			atoms = atoms[:len(atoms)-after[side]+slices.Min(after[:])]
			r.excerpt[side] = slices.Delete(atoms, first[side], first[side]+before[side]-slices.Min(before[:]))
		}
	}
	done := first
	compareUpTo := func(old, new int) {
		r.compare(lines.Edit{
			Old: lines.Range{Start: done[diff.Old], End: old},
			New: lines.Range{Start: done[diff.New], End: new},
		})
		done = [2]int{old, new}
	}
	for _, edit := range w.edits {
		compareUpTo(indexOf(diff.Old, edit[diff.Old].Start), indexOf(diff.New, edit[diff.New].Start))
		start := done
		compareUpTo(indexOf(diff.Old, edit[diff.Old].End), indexOf(diff.New, edit[diff.New].End))
		for side, atoms := range r.excerpt {
			for i := start[side]; i < done[side]; i++ {
				atoms[i].inEdit = true
			}
		}
	}
	compareUpTo(len(r.excerpt[diff.Old]), len(r.excerpt[diff.New]))
}

// compare pairs the atoms that two ranges have in common.
func (r *reader) compare(within lines.Edit) {
	for _, side := range diff.Sides {
		r.texts[side] = slices.Grow(r.texts[side][:0], side.Of(within).Len())
		for i := side.Of(within).Start; i < side.Of(within).End; i++ {
			text := r.excerpt[side][i].text
			if r.minified && r.excerpt[side][i].isShortName() { // a minifier deals its names anew each time
				text = ""
			}
			if r.excerpt[side][i].afterBreak && !r.minified { // a minifier wraps its lines anew too
				text = "\n" + text
			}
			r.texts[side] = append(r.texts[side], text)
		}
	}
	i, j := within.Old.Start, within.New.Start
	joinUpTo := func(end int) {
		for ; i < end; i, j = i+1, j+1 {
			r.join(i, j)
		}
	}
	known := len(r.edits)
	r.edits = r.differ.AppendItems(r.edits, r.texts[diff.Old], r.texts[diff.New])
	for at := known; at < len(r.edits); at++ {
		e := shifted(r.edits[at], within)
		joinUpTo(e.Old.Start)
		r.edits[at] = e
		i = e.Old.End
		j = e.New.End
	}
	joinUpTo(within.Old.End)
}

func (x *excerpt) join(old, new int) {
	x[diff.Old][old].twin, x[diff.New][new].twin = int32(new), int32(old)
}

// pairRespelt pairs the atoms that took each other's place and say the same.
func (r *reader) pairRespelt(respell *strings.Replacer) {
	each := func(visit func(a, b *atom) (same bool)) {
		for _, e := range r.edits {
			for i := 0; e.Old.Len() == e.New.Len() && i < e.Old.Len(); i++ {
				a := &r.excerpt[diff.Old][e.Old.Start+i]
				b := &r.excerpt[diff.New][e.New.Start+i]
				if a.changed() && b.changed() && a.kind == b.kind && a.afterBreak == b.afterBreak && visit(a, b) {
					r.join(e.Old.Start+i, e.New.Start+i)
				}
			}
		}
	}
	renames := map[[2]string]int{}
	each(func(a, b *atom) bool {
		renumbered := !a.member && (a.key == b.key || a.isTemporary() && b.isTemporary())
		if a.kind == name && (renumbered || r.minified && len(a.text) <= 2 && len(b.text) <= 2) {
			renames[[2]string{a.text, b.text}]++
		}
		return a.kind >= number && a.key == b.key || a.kind == quoted && respell.Replace(a.key) == b.key
	})
	if r.exact {
		return
	}
	// A renaming shows at the declaration and at a use. One place alone names another variable.
	each(func(a, b *atom) bool { return renames[[2]string{a.text, b.text}] > 1 })
}

func (x *excerpt) markTouched() {
	for _, atoms := range x {
		for i := 1; i < len(atoms); i++ {
			if a, b := &atoms[i-1], &atoms[i]; a.window == b.window && (a.changed() || b.twin != a.twin+1) {
				a.touched, b.touched = true, true
			}
		}
	}
}

// changes returns how many atoms changed.
func (x *excerpt) changes() (count int) {
	for _, atoms := range x {
		for i := range atoms {
			if atoms[i].changed() {
				count++
			}
		}
	}
	return count
}
