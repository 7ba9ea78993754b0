package rule

import (
	"slices"
	"strings"

	"diffpress/content/parallel"
)

const (
	// A rule sets an expectation once it has this many sites.
	leastSitesToMiss = 10
	// missRuleLimit is how many of the commonest rules each open line is held against.
	missRuleLimit = 16
)

// findNearMisses notes the open lines that changed where a common rule matches, but not as
// the rule says or not only so. Among mechanical edits, those are the likeliest to matter.
func findNearMisses(rewrites []*rewrite, rules []*Rule) {
	common := slices.DeleteFunc(slices.Clone(rules), func(r *Rule) bool { return len(r.Sites) < leastSitesToMiss })
	slices.SortStableFunc(common, func(a, b *Rule) int { return len(b.Sites) - len(a.Sites) })
	common = common[:min(len(common), missRuleLimit)]

	missed := make([]*Rule, len(rewrites))
	parallel.Each(len(rewrites), func(i int) {
		r := rewrites[i]
		if r.chosen != nil {
			return
		}
		// A line can follow a rule exactly and still be open, if only tests or comments vouch for the rule.
		at := slices.IndexFunc(common, func(each *Rule) bool { return each.pattern.touches(r) })
		if at >= 0 && string(replay(nil, []*pattern{common[at].pattern}, r.old, nil)) != r.new {
			missed[i] = common[at]
		}
	})
	for i, rule := range missed {
		if rule != nil {
			rule.NearMisses = append(rule.NearMisses, rewrites[i].sites...)
		}
	}
}

// touches reports whether the rule matches some part of the old line that changed.
func (r *pattern) touches(w *rewrite) bool {
	var captured capture
	head, _, _ := cutWildcard(r.left + r.removed + r.right)
	for at := 0; at < len(w.old); at++ {
		length := strings.Index(w.old[at:], head)
		if length < 0 {
			break
		}
		at += length
		start := at + len(r.left)
		if end, matches := r.matchAt(w.old, start, &captured); matches && w.changesWithin(start, end) {
			return true
		}
	}
	return false
}
