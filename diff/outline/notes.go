package outline

import (
	"fmt"
	"slices"

	"diffpress/diff/outline/internal/decl"
)

// mostNotes is how many notes are spelt out. The last one counts the rest.
const mostNotes = 20

// notes gathers what could not be read, in the order in which it was met.
type notes struct {
	plain  []string
	unread []string // what each gap is
	seen   map[string]bool
}

func (n *notes) add(sentence string) { n.plain = append(n.plain, sentence) }

// addGaps notes the gaps of the given kinds.
func (n *notes) addGaps(gaps []decl.Gap, kinds ...decl.GapKind) {
	for _, g := range gaps {
		if !slices.Contains(kinds, g.Kind) || n.seen[g.What] {
			continue
		}
		if n.seen == nil {
			n.seen = map[string]bool{}
		}
		n.seen[g.What] = true
		n.unread = append(n.unread, g.What)
	}
}

// sentences returns the notes, after those that the releases have of their own.
func (n *notes) sentences(first []string) []string {
	slices.Sort(first)
	all := append(slices.Compact(first), n.plain...)
	for _, what := range n.unread {
		all = append(all, "Not read: "+what+".")
	}
	if len(all) > mostNotes+1 {
		all = append(all[:mostNotes], fmt.Sprintf("%d more parts were not read.", len(all)-mostNotes))
	}
	return all
}
