package rule

import (
	"slices"
	"strings"

	"diffpress/diff/token"
)

// contextLimit is how many bytes that all of a rule's sites share are shown beside it.
const contextLimit = 20

// describe makes a rule of each pattern that the rewrites chose, in the order of their first sites.
func describe(rewrites []*rewrite, book patternBook) (rules []*Rule) {
	byPattern := map[*pattern]*Rule{}
	var chosen []*pattern
	var replayed []byte
	for _, r := range rewrites {
		chosen = book.appendRules(chosen[:0], r.chosen)
		for _, each := range chosen {
			rule := byPattern[each]
			if rule == nil {
				rule = &Rule{pattern: each, example: r}
				byPattern[each] = rule
				rules = append(rules, rule)
			}
			rule.Sites = append(rule.Sites, r.sites...)
			// The best example shows this rule alone, where it matters most.
			if len(r.chosen) < len(rule.example.chosen) && r.classes[0] <= rule.example.classes[0] {
				rule.example = r
			}
		}
		replayed = replay(replayed[:0], chosen, r.old, func(each *pattern, start, end int) {
			byPattern[each].narrowContext(r.old[:start-len(each.left)], r.old[end+len(each.right):])
		})
	}
	for _, rule := range rules {
		rule.finish()
	}
	for _, r := range rewrites {
		rarest := byPattern[book[slices.MinFunc(r.chosen, func(p, q candidate) int {
			return len(byPattern[book[p.key]].Sites) - len(byPattern[book[q.key]].Sites)
		}).key]]
		rarest.Counted = append(rarest.Counted, r.sites...)
	}
	return rules
}

// narrowContext keeps what this match has around it in common with all earlier ones.
func (rule *Rule) narrowContext(before, after string) {
	if !rule.matched {
		rule.lead = before[max(0, len(before)-contextLimit):]
		rule.tail = after[:min(len(after), contextLimit)]
		rule.matched = true
	}
	for !strings.HasSuffix(before, rule.lead) || splitsWord(before, len(before)-len(rule.lead)) {
		rule.lead = rule.lead[1:]
	}
	for !strings.HasPrefix(after, rule.tail) || splitsWord(after, len(rule.tail)) {
		rule.tail = rule.tail[:len(rule.tail)-1]
	}
}

// finish words the rule with the context that its sites share. That is a narrower
// rule, which still matches each of them, and says more about what was edited.
func (rule *Rule) finish() {
	shown := *rule.pattern
	shown.left = tidyLead(rule.lead) + shown.left
	shown.right += tidyTail(rule.tail, bracketDepth(shown.left+shown.removed+shown.right))
	rule.Before, rule.After, rule.Wildcards = shown.sides()
	rule.Example = rule.example.sites[0]
}

// tidyLead drops the context that belongs to whatever stands before the edit.
func tidyLead(context string) string {
	return strings.TrimLeft(context[strings.LastIndexAny(context, `)]}"'`)+1:], " \t,;:=>")
}

// tidyTail ends the context before it leaves the brackets that the rule shows open.
func tidyTail(context string, depth int) string {
	for at := range len(context) {
		depth += token.BracketStep(context[at])
		if depth < 0 || context[at] == '"' || context[at] == '\'' {
			context = context[:at]
			break
		}
	}
	return strings.TrimRight(context, " \t\r\n,;{")
}
