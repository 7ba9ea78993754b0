package report

import (
	"slices"

	"diffpress/diff/trace"
)

// BuildCounts sums up the changed builds.
type BuildCounts struct {
	Files, NotTraced int
	Places           int // that only a build has
}

func (c *BuildCounts) add(build *trace.Build) {
	if build == nil {
		return
	}
	c.Files++
	c.Places += len(build.Places)
	if build.NotTraced != "" {
		c.NotTraced++
	}
}

// BuildOnly returns the first places that only builds have. Those that alter existing code go before
// inserted blocks, each build's first before any build's second, and readable builds before minified
// ones. Twins have the same places, so one that reads like an earlier one is passed over.
func (r *Report) BuildOnly(most int) (first []trace.Place) {
	type ranked struct {
		trace.Place
		order [4]int
	}
	var all []ranked
	for _, f := range r.Files {
		if f.Build == nil {
			continue
		}
		turn := 0
		places := f.Build.Places[:min(len(f.Build.Places), most)]
		for i, p := range places {
			turn++
			if i > 0 && p.Rank == trace.Inserted && places[i-1].Rank != trace.Inserted {
				turn = 1
			}
			all = append(all, ranked{p, [4]int{flag(p.Rank == trace.Inserted), turn, flag(f.Build.Minified), int(p.Rank)}})
		}
	}
	slices.SortStableFunc(all, func(a, b ranked) int { return slices.Compare(a.order[:], b.order[:]) })
	for _, p := range all {
		isKnown := func(known trace.Place) bool { return known.Text == p.Text && known.Side == p.Side }
		if len(first) < most && !slices.ContainsFunc(first, isKnown) {
			first = append(first, p.Place)
		}
	}
	return first
}

func flag(set bool) int {
	if set {
		return 1
	}
	return 0
}
