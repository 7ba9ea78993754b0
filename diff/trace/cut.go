package trace

import (
	"slices"
	"sort"

	"diffpress/diff"
	"diffpress/diff/lines"
	"diffpress/diff/token"
)

// How many lines of code are read on each side of an edit. A source's context must span its
// builds', though it has types too. A row of minified code is a statement or less.
const (
	buildContext    = 4
	minifiedContext = 6
	sourceContext   = 12
)

// A window is some edits that lie close together and their context, in bytes.
type window struct {
	bounds  [2]lines.Range
	edits   [][2]lines.Range
	hasCode bool // in its edits
}

// A cutting is where a file's excerpt lies.
type cutting struct {
	sources  [2]*diff.Source
	windows  []window
	sizes    [2]int // of all windows, in bytes
	minified bool
	bundle   bool // its modules may come in any order
	exact    bool // no way of compilers is allowed for
}

func (c *cutting) size() int { return c.sizes[diff.Old] + c.sizes[diff.New] }

// cutWhole takes a file as if it were new.
func cutWhole(source *diff.Source) *cutting {
	all := [2]lines.Range{diff.New: {End: len(source.Text)}}
	c := &cutting{windows: []window{{all, [][2]lines.Range{all}, true}}}
	c.sources[diff.New] = source
	c.sizes[diff.New] = len(source.Text)
	return c
}

// cut finds the windows of a change. In minified code it passes over short names that were dealt anew.
func cut(differ *lines.Differ, change *diff.Change, minified bool, context int) *cutting {
	c := &cutting{sources: [2]*diff.Source{change.Old, change.New}, minified: minified}
	if minified && change.Old != nil && change.New != nil {
		c.addWindows(change, change.Rows(), change.EditsIgnoringNames(differ), minifiedContext, nil)
		return c
	}
	rows := [2]diff.Rows{{Source: change.Old}, {Source: change.New}}
	isComment := func(edit lines.Edit) bool { return isProse(change, edit) }
	c.addWindows(change, rows, withoutIndentation(differ, change), context, isComment)
	return c
}

// cutExactly finds the windows of all that differs in a file that is on both sides.
func cutExactly(differ *lines.Differ, change *diff.Change) *cutting {
	c := &cutting{sources: [2]*diff.Source{change.Old, change.New}, exact: true}
	rows := change.Rows()
	var edits []lines.Edit
	for _, edit := range change.Edits {
		whole := lines.Edit{Old: rows[diff.Old].RangeOf(edit.Old), New: rows[diff.New].RangeOf(edit.New)}
		edits = append(edits, diff.CompareRows(differ, rows, whole)...)
	}
	c.addWindows(change, rows, edits, buildContext, nil)
	return c
}

// addWindows joins the edits that lie close together. It leaves out a window in which isIdle, which may be nil,
// holds for every edit.
func (c *cutting) addWindows(change *diff.Change, rows [2]diff.Rows, edits []lines.Edit, context int, isIdle func(lines.Edit) bool) {
	for _, edit := range edits {
		var core, bounds [2]lines.Range
		before, after := context, context
		whole := [2]lines.Range{rowsOfStrings(rows[diff.Old], edit.Old), rowsOfStrings(rows[diff.New], edit.New)}
		if change.Old != nil && change.New != nil {
			before = reach(rows[diff.New], whole[diff.New].Start-1, -1, context)
			after = reach(rows[diff.New], whole[diff.New].End, 1, context)
		}
		for _, side := range diff.Sides {
			if r, span := rows[side], side.Of(edit); r.Source != nil {
				core[side] = lines.Range{Start: r.Offset(span.Start), End: r.Offset(span.End)}
				first := max(0, whole[side].Start-before)
				end := min(r.Len(), whole[side].End+after)
				bounds[side] = withWholeStrings(r.Source, lines.Range{Start: r.Offset(first), End: r.Offset(end)})
			}
		}
		last := len(c.windows) - 1
		if last < 0 || bounds[diff.Old].Start > c.windows[last].bounds[diff.Old].End &&
			bounds[diff.New].Start > c.windows[last].bounds[diff.New].End {
			c.windows = append(c.windows, window{bounds: bounds})
			last++
		}
		w := &c.windows[last]
		w.edits = append(w.edits, core)
		w.hasCode = w.hasCode || isIdle == nil || !isIdle(edit)
		for _, side := range diff.Sides {
			w.bounds[side].End = bounds[side].End
		}
	}
	c.windows = slices.DeleteFunc(c.windows, func(w window) bool { return !w.hasCode })
	for _, w := range c.windows {
		c.sizes[diff.Old] += w.bounds[diff.Old].Len()
		c.sizes[diff.New] += w.bounds[diff.New].Len()
	}
}

// withWholeStrings widens bytes that start or end inside a string, which is compared as one value.
func withWholeStrings(source *diff.Source, r lines.Range) lines.Range {
	if spans := token.Within(source.Spans(), r.Start, r.End); len(spans) > 0 {
		if first := spans[0]; first.Kind.IsQuoted() {
			r.Start = min(r.Start, int(first.Start))
		}
		if last := spans[len(spans)-1]; last.Kind.IsQuoted() {
			r.End = max(r.End, int(last.End))
		}
	}
	return r
}

// rowsOfStrings is withWholeStrings for rows. An edit's context starts beyond the string that it is in.
func rowsOfStrings(rows diff.Rows, span lines.Range) lines.Range {
	if rows.Source == nil {
		return span
	}
	bytes := withWholeStrings(rows.Source, lines.Range{Start: rows.Offset(span.Start), End: rows.Offset(span.End)})
	return lines.Range{
		Start: sort.Search(span.Start, func(row int) bool { return rows.Offset(row+1) > bytes.Start }),
		End:   span.End + sort.Search(rows.Len()-span.End, func(i int) bool { return rows.Offset(span.End+i) >= bytes.End }),
	}
}

// firstEditIn returns where the first edit within a long atom starts, or else where the atom does.
func (c *cutting) firstEditIn(side diff.Side, a *atom) int {
	edits := c.windows[a.window].edits
	at := sort.Search(len(edits), func(i int) bool { return edits[i][side].End > int(a.start) })
	if at == len(edits) || edits[at][side].Start >= a.end() {
		return int(a.start)
	}
	return max(int(a.start), edits[at][side].Start)
}

// isProse reports whether an edit has only comments, and opens or closes none around the code after it.
func isProse(change *diff.Change, edit lines.Edit) bool {
	if change.Old == nil || change.New == nil ||
		change.Old.CarriedInto(edit.Old.End) != change.New.CarriedInto(edit.New.End) {
		return false
	}
	for _, side := range diff.Sides {
		for line := side.Of(edit).Start; line < side.Of(edit).End; line++ {
			if !change.Source(side).IsProse(line) {
				return false
			}
		}
	}
	return true
}

// reach returns how many rows it takes, from one on and in a direction, to pass count rows of code.
func reach(rows diff.Rows, from, direction, count int) (steps int) {
	const farthest = 200
	for end := rows.Len(); count > 0 && from >= 0 && from < end && steps < farthest; from += direction {
		steps++
		if bare := token.Bare(rows.Slice(from, from+1)); len(bare) > 3 && bare[0] != '*' && bare[0] != '/' {
			count--
		}
	}
	return steps
}

// withoutIndentation narrows a change's edits to the lines that did more than move in or out.
func withoutIndentation(differ *lines.Differ, change *diff.Change) (edits []lines.Edit) {
	var bare [2][]string
	for _, edit := range change.Edits {
		if edit.Old.Len() == 0 || edit.New.Len() == 0 {
			edits = append(edits, edit)
			continue
		}
		for _, side := range diff.Sides {
			source := change.Source(side)
			span := side.Of(edit)
			bare[side] = bare[side][:0]
			for line := span.Start; line < span.End; line++ {
				text := source.Lines.Line(line)
				if !source.CarriedInto(line).IsQuoted() {
					text = text[token.IndentSize(text):]
				}
				bare[side] = append(bare[side], text)
			}
		}
		for _, e := range differ.Items(bare[diff.Old], bare[diff.New]) {
			edits = append(edits, shifted(e, edit))
		}
	}
	return edits
}

// shifted takes an edit that is counted from the start of another, and counts it as that one is.
func shifted(e, within lines.Edit) lines.Edit {
	return lines.Edit{
		Old: lines.Range{Start: within.Old.Start + e.Old.Start, End: within.Old.Start + e.Old.End},
		New: lines.Range{Start: within.New.Start + e.New.Start, End: within.New.Start + e.New.End},
	}
}
