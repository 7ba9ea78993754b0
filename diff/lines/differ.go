package lines

// A Differ compares sequences. The zero value is ready, and keeps its buffers
// between calls, so each goroutine needs its own.
//
// The result is a shortest diff unless that would be costly to find. The cost is
// bounded by counting steps: it grows with the input, and never with its square.
type Differ struct {
	old, new side
	search   search
	facing   []bool
}

// A sequence is what the differ compares: lines of a text, or any strings.
type sequence struct {
	text       Text
	items      []string
	count      int
	unindented bool // of a text
}

func (s *sequence) at(i int) string {
	if s.items != nil {
		return s.items[i]
	}
	line := s.text.Line(i)
	for s.unindented && line != "" && (line[0] == ' ' || line[0] == '\t') {
		line = line[1:]
	}
	return line
}

type side struct {
	sequence
	changed []bool  // by position
	ids     []int32 // of the items between the common ends; later of those in the search
	origin  []int32 // the position of each item in the search
	uses    []int32 // by id
}

// Lines returns the edits that turn old into new, placed where git would place them.
func (d *Differ) Lines(old, new Text) []Edit {
	d.compare(sequence{text: old, count: old.Len()}, sequence{text: new, count: new.Len()})
	d.slide(&d.old, &d.new, true)
	d.slide(&d.new, &d.old, true)
	return d.appendEdits(nil)
}

// Items returns the edits that turn one list of strings into another.
func (d *Differ) Items(old, new []string) []Edit { return d.AppendItems(nil, old, new) }

// AppendItems is Items for callers that reuse the result's memory.
func (d *Differ) AppendItems(edits []Edit, old, new []string) []Edit {
	d.compare(sequence{items: old, count: len(old)}, sequence{items: new, count: len(new)})
	d.slide(&d.old, &d.new, false)
	d.slide(&d.new, &d.old, false)
	return d.appendEdits(edits)
}

// compare marks the items of both sides that are not in their common subsequence.
func (d *Differ) compare(oldItems, newItems sequence) {
	old, new := &d.old, &d.new
	old.sequence, new.sequence = oldItems, newItems
	old.changed, new.changed = zeroed(old.changed, old.count), zeroed(new.changed, new.count)

	start, oldEnd, newEnd := 0, old.count, new.count
	for start < oldEnd && start < newEnd && old.at(start) == new.at(start) {
		start++
	}
	for start < oldEnd && start < newEnd && old.at(oldEnd-1) == new.at(newEnd-1) {
		oldEnd--
		newEnd--
	}
	if start == oldEnd || start == newEnd || oldEnd+newEnd-2*start == 2 {
		fill(old.changed[start:oldEnd])
		fill(new.changed[start:newEnd])
		return
	}

	distinct := d.search.table.intern(old, new, Range{start, oldEnd}, Range{start, newEnd})
	old.countUses(distinct)
	new.countUses(distinct)
	old.keepMatchable(start, new.uses)
	new.keepMatchable(start, old.uses)
	d.search.run(old, new)
}

func (d *Differ) appendEdits(edits []Edit) []Edit {
	old, new := d.old.changed, d.new.changed
	for i, j := 0, 0; i < len(old) || j < len(new); i, j = i+1, j+1 {
		oldStart, newStart := i, j
		for i < len(old) && old[i] {
			i++
		}
		for j < len(new) && new[j] {
			j++
		}
		if i > oldStart || j > newStart {
			edits = append(edits, Edit{Range{oldStart, i}, Range{newStart, j}})
		}
	}
	return edits
}

// zeroed returns n zero values, in buffer's memory if they fit.
func zeroed[T any](buffer []T, n int) []T {
	if cap(buffer) < n {
		return make([]T, n)
	}
	buffer = buffer[:n]
	clear(buffer)
	return buffer
}

func fill(marks []bool) {
	for i := range marks {
		marks[i] = true
	}
}
