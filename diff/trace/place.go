package trace

import (
	"slices"
	"strings"
	"unicode/utf8"

	"diffpress/diff"
)

const (
	// placeGap is how many characters part two places.
	placeGap = 40
	// A place is quoted with up to so many atoms and bytes beside it, and cut at longestText bytes.
	quotedAtoms = 2
	quotedBytes = 24
	longestText = 160
	// leastBlock is the fewest atoms that make an insertion a block of its own.
	leastBlock = 24
)

// A Place is a run of a build's tokens that its sources do not explain.
type Place struct {
	diff.Place
	Text string // what stands from there on, to the end of the run or of its first line

	Rank       Rank
	Start, End int // the bytes of the run
}

// A Rank orders places, from the least like a compiler's work to the most.
type Rank int

// The ranks.
const (
	Alone    Rank = iota // it alters a name, a value or an operator where no source changed
	Altered              // it alters existing code otherwise
	Inserted             // it is in a block of new code, such as a compiler's helper, or of removed code
)

// rank judges the unexplained atoms of one place.
func (j *judge) rank(side diff.Side, indexes []int) Rank {
	atoms := j.build[side]
	if changedAround(atoms, indexes[0], indexes[len(indexes)-1]) >= leastBlock {
		return Inserted
	}
	for _, i := range indexes {
		a := &atoms[i]
		counts := a.proof == inOrder && (!j.minified || a.witness() != nil && len(indexes) < leastBlock/4)
		if counts && a.changed() && !j.hasChangeAt(side, i, minifiedSlack, nil) {
			return Alone
		}
	}
	return Altered
}

// listPlaces joins the unexplained atoms into places. Removed atoms make a place only where no new ones do.
func (j *job) listPlaces(judge *judge, unexplained [2][]int) {
	for _, side := range [...]diff.Side{diff.New, diff.Old} {
		source := j.change.Source(side)
		atoms := judge.build[side]
		indexes := unexplained[side]
		for _, i := range indexes {
			first := source.Lines.LineAt(int(atoms[i].start))
			last := source.Lines.LineAt(atoms[i].end() - 1)
			for line := first; line <= last; line++ {
				j.lines[side] = append(j.lines[side], int32(line))
			}
		}
		j.lines[side] = slices.Compact(j.lines[side])
		var columns columnCounter
		for len(indexes) > 0 {
			count := 1
			for count < len(indexes) && isJoined(source.Text, atoms[indexes[count-1]:indexes[count]+1]) {
				count++
			}
			first, last := indexes[0], indexes[count-1]
			if side == diff.New || !isReplaced(atoms, first, last, unexplained[diff.New]) {
				start, end := quote(source.Text, atoms, first, last, j.cutting.firstEditIn(side, &atoms[first]))
				line := source.Lines.LineAt(start)
				p := Place{Place: j.change.Place(side, line), Text: strings.Clone(source.Text[start:end])}
				p.Column = columns.at(source.Text, source.Lines.Offset(line), start)
				p.Start = int(atoms[first].start)
				p.End = atoms[last].end()
				p.Rank = judge.rank(side, indexes[:count])
				j.Places = append(j.Places, p)
			}
			indexes = indexes[count:]
		}
	}
	slices.SortStableFunc(j.Places, func(a, b Place) int { return int(a.Rank - b.Rank) })
}

// changedAround counts the atoms from first to last and the changed ones next to them, up to a block's.
func changedAround(atoms []atom, first, last int) int {
	for last-first < leastBlock && first > 0 && atoms[first-1].changed() {
		first--
	}
	for last-first < leastBlock && last+1 < len(atoms) && atoms[last+1].changed() {
		last++
	}
	return last - first + 1
}

// isJoined reports whether the first and the last of some atoms are in one place.
// Another line starts another place if code that is explained comes between.
func isJoined(text string, atoms []atom) bool {
	first, last := &atoms[0], &atoms[len(atoms)-1]
	between := text[first.end():last.start]
	if len(atoms) == 2 && first.window == last.window {
		return true
	}
	isCode := func(a atom) bool { return a.proof == inOrder && a.kind >= name }
	return len(between) < utf8.UTFMax*placeGap && utf8.RuneCountInString(between) < placeGap &&
		(!strings.Contains(between, "\n") || !slices.ContainsFunc(atoms[1:len(atoms)-1], isCode))
}

// isReplaced reports whether one of the new side's unexplained atoms stands where these old ones did.
func isReplaced(old []atom, first, last int, unexplained []int) bool {
	for first >= 0 && old[first].changed() {
		first--
	}
	for last < len(old) && old[last].changed() {
		last++
	}
	at := 0
	if first >= 0 {
		at, _ = slices.BinarySearch(unexplained, int(old[first].twin))
	}
	return at < len(unexplained) && (last == len(old) || unexplained[at] <= int(old[last].twin))
}

// quote returns the bytes to show of a run: a little of what leads up to it and follows, within one line.
// The run begins at from, which may be far into a long string.
func quote(text string, atoms []atom, first, last, from int) (start, end int) {
	start, end = from, atoms[last].end()
	for i := first - 1; i >= max(0, first-quotedAtoms) && isBeside(text[atoms[i].start:from]); i-- {
		start = int(atoms[i].start)
	}
	for i, from := last+1, end; i < min(len(atoms), last+1+quotedAtoms) && isBeside(text[from:atoms[i].end()]); i++ {
		end = atoms[i].end()
	}
	end = min(end, start+longestText)
	for end < len(text) && end > start && !utf8.RuneStart(text[end]) {
		end--
	}
	if length := strings.IndexAny(text[start:end], "\r\n"); length >= 0 {
		end = start + length
	}
	return start, end
}

func isBeside(text string) bool { return len(text) <= quotedBytes && !strings.Contains(text, "\n") }

// A columnCounter counts on from its last answer, so that many places in one line stay linear.
type columnCounter struct{ offset, column int }

func (c *columnCounter) at(text string, lineStart, offset int) int {
	if c.offset <= lineStart || c.offset > offset {
		c.offset = lineStart
		c.column = 0
	}
	c.column += utf8.RuneCountInString(text[c.offset:offset])
	c.offset = offset
	return c.column + 1
}
