package rule

import (
	"path"
	"slices"
	"strings"
)

const (
	// LeastPlaces is how many places make an edit a rule.
	LeastPlaces = 3
	// leastLoosePlaces is how many a rule needs that no name anchors.
	leastLoosePlaces = 10
)

// votes holds, by the key of a pattern, the places that vouch for it in each class.
type votes map[uint64][inProse + 1]int32

// countVotes counts the candidates that list returns of each rewrite. A line counts once
// however often it makes the edit, and a rule has the count of its best family.
func countVotes(rewrites []*rewrite, list func(*rewrite) []candidate) votes {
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
			for s := slices.Max(r.classes[p.first : p.last+1]); s <= inProse; s++ {
				t.places[s] += r.places
			}
			tallies[ruleInFamily{p.key, r.family}] = t
		}
	}
	counted := votes{}
	for rule, t := range tallies {
		if t.places[inProse] < LeastPlaces {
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

// of returns how many places vouch for using the candidate in this rewrite.
func (v votes) of(r *rewrite, p candidate) int32 {
	return v[p.key][slices.Min(r.classes[p.first:p.last+1])]
}

// recurs reports whether enough places vouch for the candidate.
func (v votes) recurs(r *rewrite, p candidate) bool {
	return v.of(r, p) >= leastLoosePlaces || v.of(r, p) >= LeastPlaces && !p.loose
}

// dropSameNames takes the votes from rules that recur only in files of one name. Those may
// be one file, built several times into folders that do not say so.
func (v votes) dropSameNames(rewrites []*rewrite, files []File) {
	type ruleIn[T comparable] struct {
		key   uint64
		where T
	}
	inFile, inName, places := map[ruleIn[int]]int{}, map[ruleIn[string]]int{}, map[uint64]int{}
	for _, r := range rewrites {
		for i, p := range r.chosen {
			isCounted := slices.ContainsFunc(r.chosen[:i], func(q candidate) bool { return q.key == p.key })
			for _, at := range r.sites {
				if isCounted || places[p.key] >= LeastPlaces {
					break
				}
				stem, _, _ := strings.Cut(path.Base(files[at.File].Path()), ".")
				file, name := ruleIn[int]{p.key, at.File}, ruleIn[string]{p.key, stem}
				if inFile[file]++; inFile[file] > inName[name] {
					inName[name]++
					places[p.key]++
				}
			}
		}
	}
	for key, count := range places {
		// Generated trees have many files of one name, but no package is built that often.
		if count < LeastPlaces && v[key][inProse] < leastLoosePlaces {
			delete(v, key)
		}
	}
}
