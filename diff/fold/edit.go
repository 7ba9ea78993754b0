package fold

import (
	"cmp"
	"math"
	"slices"

	"diffpress/diff/parallel"
)

const (
	// choiceRounds is how often a rewrite may choose again when a rule that it chose found too few others.
	choiceRounds = 3
	// settleRounds bounds the dropping of rules, each of which can weaken the next.
	settleRounds = 32
)

// foldEdits folds the pairs of lines that recurring edits explain.
//
// Each rewrite proposes rules for its changes, and chooses among those that others propose
// too. A rule stands only if it is then really chosen in enough places: so a fragment of a
// common edit, which the common sites have no use for, explains no one-off change.
func (d *Draft) foldEdits() {
	all := d.collectRewrites()
	rewrites := withCommonChanges(all)
	parallel.EachWith(len(rewrites), func(p *proposer, i int) {
		rewrites[i].findStandings()
		rewrites[i].proposals = p.propose(rewrites[i])
	})
	proposed := countSupport(rewrites, func(r *rewrite) []proposal { return r.proposals })
	book := ruleBook{}
	book.write(rewrites, proposed)

	undecided := rewrites
	for round := 0; len(undecided) > 0; round++ {
		parallel.EachWith(len(undecided), func(c *chooser, i int) {
			if undecided[i].chosen = nil; round < choiceRounds {
				undecided[i].chosen = c.choose(undecided[i], proposed, book)
			}
		})
		rewrites = slices.DeleteFunc(rewrites, func(r *rewrite) bool { return r.chosen == nil })
		used := countSupport(rewrites, func(r *rewrite) []proposal { return r.chosen })
		used.dropNamesakes(rewrites)
		undecided = nil
		for _, r := range rewrites {
			if r.isReworded(used) {
				r.proposals, undecided = nil, append(undecided, r)
			} else if !used.covers(r) {
				r.proposals = slices.DeleteFunc(r.proposals, func(p proposal) bool {
					return slices.Contains(r.chosen, p) && !used.recurs(r, p)
				})
				undecided = append(undecided, r)
			}
		}
		if round == settleRounds && len(undecided) > 0 {
			return
		}
	}
	d.findNearMisses(all, d.adopt(rewrites, book))
}

// isReworded reports whether the rewrite is prose that its rules explain only together:
// one new sentence, cut into pieces that say nothing alone. It is better read as a whole.
func (r *rewrite) isReworded(used support) bool {
	return len(r.chosen) > 1 && slices.Min(r.standings) == inProse && slices.ContainsFunc(r.chosen[1:], func(p proposal) bool {
		return p.key != r.chosen[0].key && used.of(r, p) == used.of(r, r.chosen[0])
	})
}

// A ruleBook holds the text of the rules that are proposed often enough, by key.
type ruleBook map[uint64]*rule

// write also drops all other proposals from the rewrites, and puts the likeliest first.
func (b ruleBook) write(rewrites []*rewrite, proposed support) {
	parallel.Each(len(rewrites), func(i int) {
		r := rewrites[i]
		r.proposals = slices.DeleteFunc(r.proposals, func(p proposal) bool { return !proposed.recurs(r, p) })
		slices.SortStableFunc(r.proposals, func(p, q proposal) int {
			if p.last != q.last {
				return cmp.Compare(p.last, q.last)
			}
			return cmp.Compare(proposed.of(r, q), proposed.of(r, p))
		})
	})
	var p proposer
	for _, r := range rewrites {
		for _, each := range r.proposals {
			if b[each.key] == nil {
				b[each.key] = p.rule(r, each)
			}
		}
	}
}

func (b ruleBook) appendRules(rules []*rule, chosen []proposal) []*rule {
	for _, p := range chosen {
		if !slices.Contains(rules, b[p.key]) {
			rules = append(rules, b[p.key])
		}
	}
	return rules
}

// A chooser explains rewrites. It keeps its buffers between them.
type chooser struct {
	rules    []*rule
	replayed []byte
}

// choose covers all of a rewrite's changes with the rules that cost a reader least, where
// the places that share a rule share its cost. The replay has the last word.
func (c *chooser) choose(r *rewrite, proposed support, book ruleBook) (chosen []proposal) {
	var cost [changeLimit + 1]float64 // of explaining so many changes
	var step [changeLimit + 1]proposal
	for i := range r.changes {
		cost[i+1] = math.Inf(1)
	}
	for _, p := range r.proposals {
		total := cost[p.first] + 1/float64(proposed.of(r, p))
		if p.loose {
			total++ // a rule with a name says more, however rare
		}
		if before := step[p.first]; p.first > 0 && before.key != p.key && proposed.of(r, before) == proposed.of(r, p) {
			total++ // two rules that only come together are halves of one edit
		}
		if total < cost[p.last+1] && c.fits(r, book[p.key]) {
			cost[p.last+1], step[p.last+1] = total, p
		}
	}
	if math.IsInf(cost[len(r.changes)], 1) {
		return nil
	}
	for end := len(r.changes); end > 0; end = int(step[end].first) {
		chosen = append(chosen, step[end])
	}
	c.rules = book.appendRules(c.rules[:0], chosen)
	if c.replayed = replay(c.replayed[:0], c.rules, r.old, nil); string(c.replayed) != r.new {
		return nil
	}
	return chosen
}

// fits reports whether the rule leaves alone those parts of the line that did not change.
func (c *chooser) fits(r *rewrite, candidate *rule) bool {
	fits := true
	c.replayed = replay(c.replayed[:0], []*rule{candidate}, r.old, func(_ *rule, start, end int) {
		fits = fits && r.changesWithin(start, end)
	})
	return fits
}
