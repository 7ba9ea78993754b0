package fold

import (
	"path"
	"slices"
	"strings"
)

const (
	// leastRecurrence is how many places make an edit a rule.
	leastRecurrence = 3
	// leastLooseRecurrence is how many a rule needs that no name anchors.
	leastLooseRecurrence = 10
)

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

// recurs reports whether enough places vouch for the proposal.
func (s support) recurs(r *rewrite, p proposal) bool {
	return s.of(r, p) >= leastLooseRecurrence || s.of(r, p) >= leastRecurrence && !p.loose
}

// dropNamesakes takes the support from rules that recur only in files of one name. Those may
// be one file, built several times into folders that do not say so.
func (s support) dropNamesakes(rewrites []*rewrite) {
	type ruleIn[T comparable] struct {
		key   uint64
		where T
	}
	inFile, inNamesakes, places := map[ruleIn[*file]]int{}, map[ruleIn[string]]int{}, map[uint64]int{}
	for _, r := range rewrites {
		for i, p := range r.chosen {
			isCounted := slices.ContainsFunc(r.chosen[:i], func(q proposal) bool { return q.key == p.key })
			for _, at := range r.sites {
				if isCounted || places[p.key] >= leastRecurrence {
					break
				}
				stem, _, _ := strings.Cut(path.Base(at.file.Path()), ".")
				file, name := ruleIn[*file]{p.key, at.file}, ruleIn[string]{p.key, stem}
				if inFile[file]++; inFile[file] > inNamesakes[name] {
					inNamesakes[name]++
					places[p.key]++
				}
			}
		}
	}
	for key, count := range places {
		// Generated trees have many files of one name, but no package is built that often.
		if count < leastRecurrence && s[key][inProse] < leastLooseRecurrence {
			delete(s, key)
		}
	}
}

// covers reports whether every rule that the rewrite chose recurs.
func (s support) covers(r *rewrite) bool {
	return !slices.ContainsFunc(r.chosen, func(p proposal) bool { return !s.recurs(r, p) })
}
