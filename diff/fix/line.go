package fix

import (
	"slices"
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

// An edit is the changed lines of one run, of which there is at least one.
type edit []changedLine

// placesOf returns a place for each declaration, and none for one in which only comments changed.
//
// Over several releases a long function changes in many places. A fix tends to bring in the same names in each
// function that it touches, and the record's text may have them too, but no other function takes them up. Where
// such names do not single out an edit, the place stands for the whole declaration, and comes after the others.
func placesOf(named []declaration, recordText string, isElsewhere func(name string) bool) []Place {
	edits := make([][]edit, len(named))
	sharers := map[string]int{}
	for i, d := range named {
		edits[i] = d.edits()
		for name := range namesIn(edits[i]) {
			sharers[name]++
		}
	}
	inRecord := setOf(compoundNames(recordText))
	var singled, whole []Place
	for i, d := range named {
		telling, isSingled := firstLineWith(edits[i], func(name string) bool {
			return (sharers[name] > 1 || inRecord[name] && !d.hadInFile(name)) && !isElsewhere(name)
		})
		switch {
		case len(edits[i]) == 0:
		case isSingled:
			singled = append(singled, Place{Place: telling, Declaration: d.Name})
		case len(edits[i]) == 1:
			singled = append(singled, Place{Place: edits[i][0][0].Place, Declaration: d.Name})
		default:
			whole = append(whole, Place{Place: edits[i][0][0].Place, Declaration: d.Name, Edits: len(edits[i])})
		}
	}
	return append(singled, whole...)
}

// hadInFile tells a name that a record uses to describe the faulty code from one that came with the fix.
func (d declaration) hadInFile(name string) bool {
	old := d.change.Old
	return old != nil && strings.Contains(old.Lines.String(), name)
}

func firstLineWith(edits []edit, isWanted func(name string) bool) (place diff.Place, found bool) {
	for _, line := range slices.Concat(edits...) {
		if slices.ContainsFunc(line.names, isWanted) {
			return line.Place, true
		}
	}
	return diff.Place{}, false
}

func namesIn(edits []edit) map[string]bool {
	var names []string
	for _, line := range slices.Concat(edits...) {
		names = append(names, line.names...)
	}
	return setOf(names)
}

// edits returns the declaration's added lines of code, and the first removed one of an edit that adds none.
func (d declaration) edits() (edits []edit) {
	if d.Change != outline.Changed {
		return []edit{{{Place: d.place()}}}
	}
	start := d.Line - 1
	inFile := d.change.Edits
	first := sort.Search(len(inFile), func(i int) bool { return inFile[i].New.End > start })
	for _, e := range inFile[first:] {
		if e.New.Start >= d.End {
			break
		}
		var changed edit
		replaced := setOf(compoundNames(d.change.Old.Lines.Slice(e.Old.Start, e.Old.End)))
		for _, at := range codeLines(d.change.New, lines.Range{Start: max(e.New.Start, start), End: min(e.New.End, d.End)}) {
			names := slices.DeleteFunc(compoundNames(d.change.New.Lines.Line(at)), func(name string) bool { return replaced[name] })
			changed = append(changed, changedLine{d.change.Place(diff.New, at), names})
		}
		if removed := codeLines(d.change.Old, e.Old); changed == nil && removed != nil {
			changed = edit{{Place: d.change.Place(diff.Old, removed[0])}}
		}
		if changed != nil {
			edits = append(edits, changed)
		}
	}
	return edits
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
