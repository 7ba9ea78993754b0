package fix

import (
	"sort"
	"strings"
	"unicode"

	"diffpress/diff"
	"diffpress/diff/lines"
	"diffpress/diff/outline"
)

// A changedLine is a line of code that an edit adds or removes.
type changedLine struct {
	diff.Place
	names []string // that an added line has, and the lines that it replaces lack
}

// placesOf returns one line of each declaration, and none of one in which only comments changed.
//
// Over several releases a long function changes in many places. A fix tends to bring in the same names in each
// function that it touches, and the record's text may have them too. So the line with most such names is taken,
// and among equals the first.
func placesOf(named []declaration, recordText string) (places []Place) {
	changed := make([][]changedLine, len(named))
	sharers := map[string]int{}
	for name := range setOf(compoundNames(recordText)) {
		sharers[name]++
	}
	for i, d := range named {
		changed[i] = d.changedLines()
		var own []string
		for _, line := range changed[i] {
			own = append(own, line.names...)
		}
		for name := range setOf(own) {
			sharers[name]++
		}
	}
	for i, d := range named {
		var best diff.Place
		mostShared := -1
		for _, line := range changed[i] {
			shared := 0
			for name := range setOf(line.names) {
				shared += sharers[name] - 1
			}
			if shared > mostShared {
				best = line.Place
				mostShared = shared
			}
		}
		if best.Line > 0 {
			places = append(places, Place{Place: best, Declaration: d.Name})
		}
	}
	return places
}

// changedLines returns the declaration's added lines of code, and the first removed one of an edit that adds none.
func (d declaration) changedLines() (changed []changedLine) {
	if d.Change != outline.Changed {
		return []changedLine{{Place: diff.Place{Path: d.change.Path(), Side: d.Side, Line: d.Line}}}
	}
	start := d.Line - 1
	edits := d.change.Edits
	first := sort.Search(len(edits), func(i int) bool { return edits[i].New.End > start })
	for _, edit := range edits[first:] {
		if edit.New.Start >= d.End {
			break
		}
		replaced := setOf(compoundNames(d.change.Old.Lines.Slice(edit.Old.Start, edit.Old.End)))
		added := codeLines(d.change.New, lines.Range{Start: max(edit.New.Start, start), End: min(edit.New.End, d.End)})
		for _, at := range added {
			line := changedLine{Place: d.change.Place(diff.New, at)}
			for _, name := range compoundNames(d.change.New.Lines.Line(at)) {
				if !replaced[name] {
					line.names = append(line.names, name)
				}
			}
			changed = append(changed, line)
		}
		if removed := codeLines(d.change.Old, edit.Old); added == nil && removed != nil {
			changed = append(changed, changedLine{Place: d.change.Place(diff.Old, removed[0])})
		}
	}
	return changed
}

func codeLines(source *diff.Source, r lines.Range) (code []int) {
	for line := r.Start; line < r.End; line++ {
		if strings.TrimSpace(source.Lines.Line(line)) != "" && !source.IsProse(line) {
			code = append(code, line)
		}
	}
	return code
}

// compoundNames returns the names of several words in a text. Plain ones, such as "return" and "err", stand everywhere.
func compoundNames(text string) (names []string) {
	for _, word := range wordsOf(text) {
		if isCompound(word) {
			names = append(names, word)
		}
	}
	return names
}

func isCompound(word string) bool {
	return strings.ContainsFunc(word[1:], func(r rune) bool { return r == '_' || unicode.IsUpper(r) })
}

func setOf(names []string) map[string]bool {
	set := map[string]bool{}
	for _, name := range names {
		set[name] = true
	}
	return set
}
