package outline

import (
	"fmt"
	"slices"
	"strings"
)

// Limits on what the notes spell out. They count the rest.
const (
	mostNotes      = 20
	namesInOneNote = 8
)

// notes gathers what could not be read, in the order in which it was met.
type notes struct {
	plain   []string
	unread  []string            // what each gap is
	doubted map[string][]string // by that, the names that it may hide
}

func (n *notes) add(sentence string) { n.plain = append(n.plain, sentence) }

// addGaps notes the gaps of the given kinds, or of all.
func (n *notes) addGaps(gaps []gap, kinds ...gapKind) {
	for _, g := range gaps {
		if kinds == nil || slices.Contains(kinds, g.kind) {
			n.doubt(g)
		}
	}
}

func (n *notes) doubt(g gap, names ...string) {
	if n.doubted == nil {
		n.doubted = map[string][]string{}
	}
	earlier, seen := n.doubted[g.what]
	if !seen {
		n.unread = append(n.unread, g.what)
	}
	n.doubted[g.what] = append(earlier, names...)
}

// sentences returns the notes, with those that leave a name in doubt before the other gaps.
func (n *notes) sentences(first []string) []string {
	slices.Sort(first)
	all := append(slices.Compact(first), n.plain...)
	var rest []string
	for _, what := range n.unread {
		names := n.doubted[what]
		if len(names) == 0 {
			rest = append(rest, "Not read: "+what+".")
			continue
		}
		all = append(all, fmt.Sprintf("Possibly removed: %s. That depends on %s.", listNames(names), what))
	}
	all = append(all, rest...)
	if len(all) > mostNotes+1 {
		all = append(all[:mostNotes], fmt.Sprintf("%d more parts were not read.", len(all)-mostNotes))
	}
	return all
}

// listNames gives the first few names, and an owner only once for those that follow each other.
func listNames(names []string) string {
	var shown []string
	last := ""
	for _, name := range slices.Sorted(slices.Values(names))[:min(len(names), namesInOneNote)] {
		owner := name[:strings.LastIndexAny(name, ".:")+1]
		if owner == last {
			name = name[len(owner):]
		}
		shown = append(shown, name)
		last = owner
	}
	if len(names) > len(shown) {
		shown = append(shown, fmt.Sprintf("and %d more", len(names)-len(shown)))
	}
	return strings.Join(shown, ", ")
}
