package fold

import (
	"slices"
	"strings"

	"diffpress/diff/parallel"
)

const (
	// A rule sets an expectation once it has this many sites.
	leastSitesToMiss = 10
	// missRuleLimit is how many of the commonest rules each open line is held against.
	missRuleLimit = 16
)

// findNearMisses notes the open lines that changed where a common rule matches, but not as
// the rule says or not only so. Among mechanical edits, those are the likeliest to matter.
func (d *Draft) findNearMisses(rewrites []*rewrite, adopted []*adoption) {
	common := slices.DeleteFunc(adopted, func(a *adoption) bool { return len(a.sites) < leastSitesToMiss })
	slices.SortStableFunc(common, func(a, b *adoption) int { return len(b.sites) - len(a.sites) })
	common = common[:min(len(common), missRuleLimit)]

	missed := make([]*adoption, len(rewrites))
	parallel.Each(len(rewrites), func(i int) {
		r := rewrites[i]
		if r.chosen != nil {
			return
		}
		// A line can follow a rule exactly and still be open, if only tests or comments vouch for the rule.
		at := slices.IndexFunc(common, func(a *adoption) bool { return a.rule.touches(r) })
		if at >= 0 && string(replay(nil, []*rule{common[at].rule}, r.old, nil)) != r.new {
			missed[i] = common[at]
		}
	})
	for i, a := range missed {
		if a == nil {
			continue
		}
		for _, s := range rewrites[i].sites {
			s.file.nearMisses = append(s.file.nearMisses, NearMiss{int(s.pair.New), int(a.mark)})
		}
	}
	for _, f := range d.precedence {
		slices.SortFunc(f.nearMisses, func(a, b NearMiss) int { return a.Line - b.Line })
	}
}

// touches reports whether the rule matches some part of the old line that changed.
func (r *rule) touches(w *rewrite) bool {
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
