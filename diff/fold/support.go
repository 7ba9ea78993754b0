package fold

import "slices"

// leastRecurrence is how many places make an edit a rule.
const leastRecurrence = 3

// A support counts, for each rule, the places that vouch for it at each standing.
type support map[uint64][inProse + 1]int32

// countSupport counts the proposals that list returns of each rewrite. A line counts once
// however often it makes the edit, and a rule has the count of its best family.
func countSupport(rewrites []*rewrite, list func(*rewrite) []proposal) support {
	type ruleInFamily struct {
		key    uint64
		family int32
	}
	type tally struct {
		places [inProse + 1]int32
		last   *rewrite
	}
	tallies := map[ruleInFamily]tally{}
	for _, r := range rewrites {
		for _, p := range list(r) {
			t := tallies[ruleInFamily{p.key, r.family}]
			if t.last == r {
				continue
			}
			t.last = r
			for s := slices.Max(r.standings[p.first : p.last+1]); s <= inProse; s++ {
				t.places[s] += r.places
			}
			tallies[ruleInFamily{p.key, r.family}] = t
		}
	}
	counted := support{}
	for rule, t := range tallies {
		if t.places[inProse] < leastRecurrence {
			continue
		}
		best := counted[rule.key]
		for s, places := range t.places {
			best[s] = max(best[s], places)
		}
		counted[rule.key] = best
	}
	return counted
}

// of returns how many places vouch for using the proposal in this rewrite.
func (s support) of(r *rewrite, p proposal) int32 {
	return s[p.key][slices.Min(r.standings[p.first:p.last+1])]
}

// covers reports whether every rule that the rewrite chose recurs.
func (s support) covers(r *rewrite) bool {
	return !slices.ContainsFunc(r.chosen, func(p proposal) bool { return s.of(r, p) < leastRecurrence })
}
