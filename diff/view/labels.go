package view

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"diffpress/content/tree"
	"diffpress/diff/lines"
	"diffpress/diff/view/classfile"
)

// WithLabelsOf returns a class's listing with its labels named as in the listing of its earlier version.
// Any other file comes back as it is.
//
// A listing counts its labels, so one new branch would rename all that follow. Instead each changed method
// is compared with its old self, with the labels left out. Every pair of lines that then match is a vote
// that their labels are the same one. Labels are paired by most votes, and the rest get numbers that
// the old method lacks. Since no two labels ever get one name, a renaming cannot hide where a jump leads.
func WithLabelsOf(old, new *tree.File) *tree.File {
	if old == nil || new == nil || old.View != Class || new.View != Class || old.SHA256 == new.SHA256 {
		return new
	}
	earlier := map[string]string{}
	for _, member := range membersOf(old.Text) {
		earlier[headingOf(member)] = member
	}
	var differ lines.Differ
	var text strings.Builder
	for _, member := range membersOf(new.Text) {
		if before := earlier[headingOf(member)]; before != "" && before != member {
			member = relabel(&differ, readLabels(before), readLabels(member))
		}
		text.WriteString(member)
	}
	return Of(new.Of, Class, text.String())
}

// membersOf cuts a listing before each line that is not indented.
func membersOf(listing string) (members []string) {
	start, end := 0, 0
	for line := range strings.Lines(listing) {
		if line[0] != ' ' && end > start {
			members = append(members, listing[start:end])
			start = end
		}
		end += len(line)
	}
	return append(members, listing[start:])
}

// headingOf returns a method's name and types, without the modifiers before them.
func headingOf(member string) string {
	heading, _, _ := strings.Cut(member, "\n")
	upToName, _, _ := strings.Cut(heading, "(")
	return heading[strings.LastIndexByte(upToName, ' ')+1:]
}

// A labelled is a method's lines, each cut into the numbers of its labels and the text around them.
type labelled struct {
	around  [][]string
	numbers [][]int
	bare    []string // the lines without their labels
	highest int
}

func readLabels(method string) (m labelled) {
	for line := range strings.Lines(method) {
		around, numbers := classfile.CutLabels(line)
		m.around = append(m.around, around)
		m.numbers = append(m.numbers, numbers)
		m.bare = append(m.bare, strings.Join(around, "\x00"))
		for _, number := range numbers {
			m.highest = max(m.highest, number)
		}
	}
	return m
}

func relabel(differ *lines.Differ, old, new labelled) string {
	names := pairLabels(differ, old, new)
	unused := old.highest + 1
	var text strings.Builder
	for i, around := range new.around {
		for k, number := range new.numbers[i] {
			if names[number] == 0 {
				names[number] = unused
				unused++
			}
			text.WriteString(around[k] + strconv.Itoa(names[number]))
		}
		text.WriteString(around[len(around)-1])
	}
	return text.String()
}

// pairLabels returns the old label for each new one that has a partner.
func pairLabels(differ *lines.Differ, old, new labelled) map[int]int {
	type pairing struct{ old, new int }
	votes := map[pairing]int{}
	end := lines.Edit{Old: lines.Range{Start: len(old.bare)}}
	i, j := 0, 0
	for _, edit := range append(differ.Items(old.bare, new.bare), end) {
		for ; i < edit.Old.Start; i, j = i+1, j+1 {
			weight := 2
			if strings.HasSuffix(new.bare[j], ":\n") { // in a tie, it is the jump that changed and not its target
				weight = 3
			}
			for k, number := range new.numbers[j] {
				votes[pairing{old.numbers[i][k], number}] += weight
			}
		}
		i, j = edit.Old.End, edit.New.End
	}
	names := map[int]int{}
	taken := map[int]bool{}
	for _, p := range slices.SortedFunc(maps.Keys(votes), func(a, b pairing) int {
		return cmp.Or(votes[b]-votes[a], a.new-b.new, a.old-b.old)
	}) {
		if names[p.new] == 0 && !taken[p.old] {
			names[p.new] = p.old
			taken[p.old] = true
		}
	}
	return names
}
