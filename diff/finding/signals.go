package finding

import (
	"path"
	"slices"
	"strconv"

	"diffpress/diff"
	"diffpress/diff/phrase"
	"diffpress/diff/signal"
)

// NoSignal is the id of the remark that a pair has no signal.
const NoSignal = "no-signal"

// signalsByID puts like signals of many pairs together, in the order in which those of one pair are reported.
// New dependencies come last: they are the commonest, and in a lock file each has a report of its own.
func signalsByID(run Run) []Finding {
	all := EachPair(signals)(run)
	order := func(f Finding) int {
		if f.ID == signal.NewDependency {
			return len(signal.IDs)
		}
		return slices.Index(signal.IDs, f.ID)
	}
	slices.SortStableFunc(all, func(a, b Finding) int { return order(a) - order(b) })
	return all
}

// signals are findings under their own ids. A pair that failed has those of its earlier page.
func signals(p *Pair) (all []Finding) {
	for _, s := range p.Signals {
		found := Finding{
			ID: s.ID, Level: Level(s.Level), Label: s.ID, Text: s.Message, MorePlaces: s.Omitted,
			Accepted: s.Accepted, Trips: append(ByLevel(Level(s.Level)), s.ID),
		}
		if s.Path != "" {
			found.Places = append([]diff.Place{s.Place}, s.Others...)
		}
		if found.NeedsAttention() {
			found.Action = p.actionOn(s)
		}
		if s.Advisory != "" {
			found.Section = advisoriesSection
		}
		if p.Failure != nil {
			found.Text = "In the earlier build: " + found.Text
		}
		all = append(all, found)
	}
	if all == nil && p.Failure == nil {
		const text = "No signal was raised. Signals see only certain kinds of change, and are no verdict."
		return []Finding{{ID: NoSignal, Level: Detail, Text: text}}
	}
	return all
}

// actionOn names the signal's place as fully as a table's cell allows. It is empty if not even the base name fits.
func (p *Pair) actionOn(s signal.Signal) string {
	if s.ID == signal.Binary {
		return "Decide if you trust its binaries"
	}
	const shortName = 24 // bytes
	names := []string{s.Path, path.Base(s.Path)}
	if s.Line > 0 && p.ChangedBinaries() == 0 { // a binary's line would be one of our listing
		line := ":" + strconv.Itoa(s.Line)
		names = []string{s.Path + line, path.Base(s.Path) + line, path.Base(s.Path)}
	}
	for _, name := range names {
		if s.Path != "" && len(name) <= shortName {
			return "Read its " + phrase.Quote(name)
		}
	}
	return ""
}
