package notes

import (
	"slices"

	"diffpress/diff/lines"
)

// gained returns the whole sections of the releases that the old text did not head, and that
// of the new version, though their entries may have stood under "Unreleased" before. Elsewhere
// it takes the edits that add lines, and leaves out those that only correct or reformat.
func gained(old, new *document, releases window) []lines.Range {
	if old == nil {
		return untilOld(new, releases)
	}
	told := map[string]bool{}
	for _, s := range old.sections() {
		told[s.version] = true
	}
	taken := make([]bool, len(new.trimmed))
	pending := make([]bool, len(new.trimmed))
	for _, s := range new.sections() {
		isNew := s.version != unreleased && (!told[s.version] || s.version == releases.new)
		for i := s.Start; i < s.End; i++ {
			taken[i] = isNew
			pending[i] = s.version == unreleased
		}
	}
	hasSection := slices.Contains(taken, true)
	var differ lines.Differ
	for n, edit := range differ.Items(old.trimmed, new.trimmed) {
		adds := edit.New.Len() > edit.Old.Len() || n == 0 && !hasSection && edit.New.Len() > 1
		for i := edit.New.Start; i < edit.New.End; i++ {
			taken[i] = taken[i] || adds || pending[i]
		}
	}
	for _, s := range new.sections() {
		if told[s.version] && s.version != releases.new && s.version != unreleased {
			keepOnlyEntries(new, taken, s.Range)
		}
	}
	return runsOf(taken)
}

// keepOnlyEntries gives up the runs of an earlier release's section that are only its heading or the targets of links.
func keepOnlyEntries(d *document, taken []bool, section lines.Range) {
	for _, run := range runsOf(taken[section.Start:section.End]) {
		start := section.Start + run.Start
		end := section.Start + run.End
		if !d.hasEntries(lines.Range{Start: start, End: end}) {
			clear(taken[start:end])
		}
	}
}

// untilOld is for a changelog that is shipped for the first time, which also tells of earlier releases.
func untilOld(new *document, releases window) []lines.Range {
	for _, s := range new.sections() {
		if s.version == releases.old {
			return []lines.Range{{End: s.Start}}
		}
	}
	return []lines.Range{{End: len(new.trimmed)}}
}

func runsOf(taken []bool) (ranges []lines.Range) {
	for i := range taken {
		last := len(ranges) - 1
		switch {
		case !taken[i]:
		case last >= 0 && ranges[last].End == i:
			ranges[last].End++
		default:
			ranges = append(ranges, lines.Range{Start: i, End: i + 1})
		}
	}
	return ranges
}
