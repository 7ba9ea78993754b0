package rule

import (
	"math/bits"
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

// A count is the places that vouch for a pattern, by the class of the edit that it would explain.
type count [inProse + 1]int32

// votes holds the counts, by the key of a pattern.
type votes struct {
	anywhere map[uint64]count // the best count of any family, of the votes that hold outside it
	inFamily map[patternInFamily]familyCount
}

type patternInFamily struct {
	key    uint64
	family int32
}

type familyCount struct {
	count
	last *rewrite
}

// offers is a sieve for candidates, of which most are offered once. It adds up their places by the low bits of
// their keys, so a sum can be too high but never too low. There are several slots for each candidate.
type offers []uint8

func newOffers(rewrites []*rewrite, list func(*rewrite) []candidate) offers {
	total := 0
	for _, r := range rewrites {
		total += len(list(r))
	}
	o := make(offers, 4<<bits.Len(uint(total)))
	for _, r := range rewrites {
		for _, p := range list(r) {
			*o.slot(p) = uint8(min(int32(*o.slot(p))+r.places, LeastPlaces))
		}
	}
	return o
}

func (o offers) slot(p candidate) *uint8 { return &o[p.key&uint64(len(o)-1)] }

func (o offers) mayRecur(p candidate) bool { return *o.slot(p) == LeastPlaces }

// countVotes counts the candidates that list returns of each rewrite. A line counts once however
// often it makes the edit. Families are not added up, since one may be a build of another.
func countVotes(rewrites []*rewrite, list func(*rewrite) []candidate) votes {
	v := votes{map[uint64]count{}, map[patternInFamily]familyCount{}}
	offered := newOffers(rewrites, list)
	for _, r := range rewrites {
		for _, p := range list(r) {
			if !offered.mayRecur(p) {
				continue
			}
			counted := v.inFamily[patternInFamily{p.key, r.family}]
			if counted.last == r {
				continue
			}
			counted.last = r
			voice := slices.Max(r.voices[p.first : p.last+1])
			for c := voice; c <= inProse; c++ {
				if voice.vouchesFor(c) {
					counted.count[c] += r.places
				}
			}
			v.inFamily[patternInFamily{p.key, r.family}] = counted
		}
	}
	for pattern, counted := range v.inFamily {
		if counted.count[inProse] < LeastPlaces {
			continue
		}
		best := v.anywhere[pattern.key]
		for c, places := range counted.count {
			if counted.last.runs || class(c) == inProse {
				best[c] = max(best[c], places)
			}
		}
		v.anywhere[pattern.key] = best
	}
	return v
}

// of returns how many places vouch for using the candidate in this rewrite.
func (v votes) of(r *rewrite, p candidate) int32 {
	best, recurs := v.anywhere[p.key]
	c := slices.Min(r.classes[p.first : p.last+1])
	if recurs && !r.runs {
		return max(best[c], v.inFamily[patternInFamily{p.key, r.family}].count[c])
	}
	return best[c]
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
	inFile := map[ruleIn[int]]int{}
	inName := map[ruleIn[string]]int{}
	places := map[uint64]int{}
	for _, r := range rewrites {
		for i, p := range r.chosen {
			isCounted := slices.ContainsFunc(r.chosen[:i], func(q candidate) bool { return q.key == p.key })
			for _, at := range r.sites {
				if isCounted || places[p.key] >= LeastPlaces {
					break
				}
				stem, _, _ := strings.Cut(path.Base(files[at.File].Path()), ".")
				file := ruleIn[int]{p.key, at.File}
				name := ruleIn[string]{p.key, stem}
				inFile[file]++
				if inFile[file] > inName[name] {
					inName[name]++
					places[p.key]++
				}
			}
		}
	}
	for key, counted := range places {
		// Generated trees have many files of one name, but no package is built that often.
		if counted < LeastPlaces && v.anywhere[key][inProse] < leastLoosePlaces {
			delete(v.anywhere, key)
		}
	}
}
