package rule

import (
	"slices"
	"strings"

	"diffpress/diff/token"
)

// contextLimit is how many bytes that all of a rule's sites share are shown beside it.
const contextLimit = 20

// A draft is a rule whose sites are being gathered.
type draft struct {
	*Rule
	example       *rewrite
	before, after string // what every site has around the anchors
	matched       bool
}

// describe makes a rule of each pattern that the rewrites chose, in the order of their first sites.
func describe(rewrites []*rewrite, book patternBook) (rules []*Rule) {
	drafts := map[*pattern]*draft{}
	var chosen []*pattern
	var replayed []byte
	for _, r := range rewrites {
		chosen = book.appendRules(chosen[:0], r.chosen)
		for _, each := range chosen {
			d := drafts[each]
			if d == nil {
				d = &draft{Rule: &Rule{pattern: each}, example: r}
				drafts[each], rules = d, append(rules, d.Rule)
			}
			d.Sites = append(d.Sites, r.sites...)
			// The best example shows this rule alone, where it matters most.
			if len(r.chosen) < len(d.example.chosen) && r.classes[0] <= d.example.classes[0] {
				d.example = r
			}
		}
		replayed = replay(replayed[:0], chosen, r.old, func(each *pattern, start, end int) {
			drafts[each].narrowContext(r.old[:start-len(each.left)], r.old[end+len(each.right):])
		})
	}
	for _, d := range drafts {
		d.finish()
	}
	for _, r := range rewrites {
		rarest := drafts[book[slices.MinFunc(r.chosen, func(p, q candidate) int {
			return len(drafts[book[p.key]].Sites) - len(drafts[book[q.key]].Sites)
		}).key]]
		rarest.Counted = append(rarest.Counted, r.sites...)
	}
	return rules
}

// narrowContext keeps what this match has around it in common with all earlier ones.
func (d *draft) narrowContext(before, after string) {
	if !d.matched {
		d.before, d.after = before[max(0, len(before)-contextLimit):], after[:min(len(after), contextLimit)]
		d.matched = true
	}
	for !strings.HasSuffix(before, d.before) || splitsWord(before, len(before)-len(d.before)) {
		d.before = d.before[1:]
	}
	for !strings.HasPrefix(after, d.after) || splitsWord(after, len(d.after)) {
		d.after = d.after[:len(d.after)-1]
	}
}

// finish words the rule with the context that its sites share. That is a narrower
// rule, which still matches each of them, and says more about what was edited.
func (d *draft) finish() {
	shown := *d.pattern
	shown.left = tidyLead(d.before) + shown.left
	shown.right += tidyTail(d.after, bracketDepth(shown.left+shown.removed+shown.right))
	d.Before, d.After = shown.sides()
	d.Example = d.example.sites[0]
}

// tidyLead drops the context that belongs to whatever stands before the edit.
func tidyLead(context string) string {
	return strings.TrimLeft(context[strings.LastIndexAny(context, `)]}"'`)+1:], " \t,;:=>")
}

// tidyTail ends the context before it leaves the brackets that the rule shows open.
func tidyTail(context string, depth int) string {
	for at := range len(context) {
		if depth += token.BracketStep(context[at]); depth < 0 || context[at] == '"' || context[at] == '\'' {
			context = context[:at]
			break
		}
	}
	return strings.TrimRight(context, " \t\r\n,;{")
}
