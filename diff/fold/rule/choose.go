package rule

import (
	"cmp"
	"math"
	"slices"

	"diffpress/content/parallel"
)

const (
	// choiceRounds is how often a rewrite may choose again when a rule that it chose found too few others.
	choiceRounds = 3
	// settleRounds bounds the dropping of rules, each of which can weaken the next.
	settleRounds = 32
)

// settle lets the rewrites choose among the patterns that others offer too, and returns those that
// are explained. A pattern stands only if it is then really chosen in enough places: so a fragment
// of a common edit, which the common sites have no use for, explains no one-off change.
// If the choices do not come to rest, nothing is explained.
func (book patternBook) settle(rewrites []*rewrite, files []File) []*rewrite {
	proposed := countVotes(rewrites, func(r *rewrite) []candidate { return r.candidates })
	book.write(rewrites, proposed)

	undecided := rewrites
	for round := 0; len(undecided) > 0; round++ {
		parallel.EachWith(len(undecided), func(c *chooser, i int) {
			undecided[i].chosen = nil
			if round < choiceRounds {
				undecided[i].chosen = c.choose(undecided[i], proposed, book)
			}
		})
		rewrites = slices.DeleteFunc(rewrites, func(r *rewrite) bool { return r.chosen == nil })
		used := countVotes(rewrites, func(r *rewrite) []candidate { return r.chosen })
		used.dropSameNames(rewrites, files)
		undecided = nil
		for _, r := range rewrites {
			failed := func(p candidate) bool { return slices.Contains(r.chosen, p) && !used.recurs(r, p) }
			if r.isReworded(used) {
				undecided = append(undecided, r)
				r.candidates = nil
			} else if slices.ContainsFunc(r.chosen, failed) {
				undecided = append(undecided, r)
				r.candidates = slices.DeleteFunc(r.candidates, failed)
			}
		}
		if round == settleRounds && len(undecided) > 0 {
			return nil
		}
	}
	return rewrites
}

// isReworded reports whether the rewrite is prose that its rules explain only together:
// one new sentence, cut into pieces that say nothing alone. It is better read as a whole.
func (r *rewrite) isReworded(used votes) bool {
	comesWithFirst := func(p candidate) bool {
		return p.key != r.chosen[0].key && used.of(r, p) == used.of(r, r.chosen[0])
	}
	return len(r.chosen) > 1 && slices.Min(r.classes) == inProse && slices.ContainsFunc(r.chosen[1:], comesWithFirst)
}

// A patternBook holds the text of the rules that are proposed often enough, by key.
type patternBook map[uint64]*pattern

// write also drops all other candidates from the rewrites, and puts the likeliest first.
func (book patternBook) write(rewrites []*rewrite, proposed votes) {
	parallel.Each(len(rewrites), func(i int) {
		r := rewrites[i]
		r.candidates = slices.DeleteFunc(r.candidates, func(p candidate) bool { return !proposed.recurs(r, p) })
		slices.SortStableFunc(r.candidates, func(p, q candidate) int {
			return cmp.Or(cmp.Compare(p.last, q.last), cmp.Compare(proposed.of(r, q), proposed.of(r, p)))
		})
	})
	var p proposer
	for _, r := range rewrites {
		for _, each := range r.candidates {
			if book[each.key] == nil {
				book[each.key] = p.pattern(r, each)
			}
		}
	}
}

func (book patternBook) appendRules(rules []*pattern, chosen []candidate) []*pattern {
	for _, p := range chosen {
		if !slices.Contains(rules, book[p.key]) {
			rules = append(rules, book[p.key])
		}
	}
	return rules
}

// A chooser explains rewrites. It keeps its buffers between them.
type chooser struct {
	rules    []*pattern
	replayed []byte
}

// choose covers all of a rewrite's changes with the rules that cost a reader least, where
// the places that share a rule share its cost. It is a shortest path through the changes, in one pass
// over the candidates, which are sorted by their last change. The replay has the last word.
func (c *chooser) choose(r *rewrite, proposed votes, book patternBook) (chosen []candidate) {
	var cost [changeLimit + 1]float64 // of explaining so many changes
	var step [changeLimit + 1]candidate
	for i := range r.changes {
		cost[i+1] = math.Inf(1)
	}
	for _, p := range r.candidates {
		total := cost[p.first] + 1/float64(proposed.of(r, p))
		if p.loose {
			total++ // a rule with a name says more, however rare
		}
		if before := step[p.first]; p.first > 0 && before.key != p.key && proposed.of(r, before) == proposed.of(r, p) {
			total++ // two rules that only come together are halves of one edit
		}
		if total < cost[p.last+1] && c.fits(r, book[p.key]) {
			cost[p.last+1] = total
			step[p.last+1] = p
		}
	}
	if math.IsInf(cost[len(r.changes)], 1) {
		return nil
	}
	for end := len(r.changes); end > 0; end = int(step[end].first) {
		chosen = append(chosen, step[end])
	}
	c.rules = book.appendRules(c.rules[:0], chosen)
	c.replayed = replay(c.replayed[:0], c.rules, r.old, nil)
	if string(c.replayed) != r.new {
		return nil
	}
	return chosen
}

// fits reports whether the rule leaves alone those parts of the line that did not change.
func (c *chooser) fits(r *rewrite, offered *pattern) bool {
	fits := true
	c.replayed = replay(c.replayed[:0], []*pattern{offered}, r.old, func(_ *pattern, start, end int) {
		fits = fits && r.changesWithin(start, end)
	})
	return fits
}
