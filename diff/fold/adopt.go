package fold

import (
	"slices"
	"strings"

	"diffpress/diff"
	"diffpress/diff/lines"
	"diffpress/diff/token"
)

// contextLimit is how many bytes that all of a rule's sites share are shown beside it.
const contextLimit = 20

// An adoption is a rule that stands.
type adoption struct {
	rule          *rule
	mark          mark
	example       *rewrite
	sites         []Place
	before, after string // what every site has around the anchors
	matched       bool
}

// adopt makes a fold of each rule that the rewrites chose, and marks their lines.
func (d *Draft) adopt(rewrites []*rewrite, book ruleBook) []*adoption {
	var adopted []*adoption
	byRule := map[*rule]*adoption{}
	var rules []*rule
	var replayed []byte
	for _, r := range rewrites {
		rules = book.appendRules(rules[:0], r.chosen)
		for _, each := range rules {
			a := byRule[each]
			if a == nil {
				a = &adoption{rule: each, example: r}
				byRule[each], adopted = a, append(adopted, a)
			}
			a.add(r)
		}
		replayed = replay(replayed[:0], rules, r.old, func(each *rule, start, end int) {
			byRule[each].narrowContext(r.old[:start-len(each.left)], r.old[end+len(each.right):])
		})
	}
	for _, a := range adopted {
		a.mark = d.addFold(a.fold())
	}
	for _, r := range rewrites {
		rarest := slices.MinFunc(r.chosen, func(p, q proposal) int {
			return len(byRule[book[p.key]].sites) - len(byRule[book[q.key]].sites)
		})
		for _, s := range r.sites {
			s.file.markPair(s.pair, byRule[book[rarest.key]].mark)
		}
	}
	return adopted
}

func (a *adoption) add(r *rewrite) {
	for _, s := range r.sites {
		a.sites = append(a.sites, Place{s.file.index, diff.New, int(s.pair.New)})
	}
	// The best example shows this rule alone, in the weightiest place.
	if len(r.chosen) < len(a.example.chosen) && r.standings[0] <= a.example.standings[0] {
		a.example = r
	}
}

// narrowContext keeps what this match has around it in common with all earlier ones.
func (a *adoption) narrowContext(before, after string) {
	if !a.matched {
		a.before, a.after, a.matched = before[max(0, len(before)-contextLimit):], after[:min(len(after), contextLimit)], true
	}
	for !strings.HasSuffix(before, a.before) || splitsWord(before, len(before)-len(a.before)) {
		a.before = a.before[1:]
	}
	for !strings.HasPrefix(after, a.after) || splitsWord(after, len(a.after)) {
		a.after = a.after[:len(a.after)-1]
	}
}

// fold shows the rule with the context that its sites share. That is a narrower
// rule, which still matches each of them, and says more about what was edited.
func (a *adoption) fold() Fold {
	shown := *a.rule
	shown.left = tidyLead(a.before) + shown.left
	shown.right += tidyTail(a.after, bracketDepth(shown.left+shown.removed+shown.right))
	before, after := shown.sides()
	slices.SortFunc(a.sites, comparePlaces)
	first := a.example.sites[0]
	lineAt := func(line int32) lines.Range { return lines.Range{Start: int(line), End: int(line) + 1} }
	return Fold{
		Kind: Edit, Summary: summarise(before, after), Recurring: true, Before: before, After: after, Sites: a.sites,
		Example: Example{first.file.index, lineAt(first.pair.Old), lineAt(first.pair.New)},
	}
}

func summarise(before, after string) string {
	switch {
	case after == "":
		return "removed: " + before
	case before == "":
		return "added: " + after
	}
	return before + " → " + after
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
