package finding

import (
	"slices"
	"strings"

	"diffpress/content/tree"
	"diffpress/diff/phrase"
	"diffpress/diff/signal"
)

const (
	runTests   = "Run your tests"
	checkTypes = "Run your type checker"
	checkAdded = "Check what it adds"
)

// Actions says what to do about one of the run's pairs, which has these findings, the most pressing first. It never says
// whether to merge. The run's headlines tell whether anything was found in a package that the pair brings in.
func (run Run) Actions(p *Pair, findings, headlines []Finding) (actions []string) {
	add := func(steps ...string) {
		for _, step := range steps {
			if step != "" && !slices.Contains(actions, step) {
				actions = append(actions, step)
			}
		}
	}
	calm := "Nothing found to check"
	if p.AllLines().Logic() > 0 { // whose behaviour was not compared
		calm = "Nothing found: run your tests"
	}
	broughtIn := run.BroughtIn(p, headlines)
	var runtimes []string
	for _, found := range findings {
		switch {
		case found.Accepted != "":
		case found.ID == Runtime: // it is done once for all packages, so a step for this one alone goes first
			runtimes = append(runtimes, found.Action)
		case found.ID == signal.NewDependency:
			if broughtIn == nil && !run.comparesAdded(p, found) {
				add(checkAdded)
			}
			calm = "Nothing found in it or what it adds"
		case found.Action == "" && found.NeedsAttention():
			add("Read its finding above")
		default:
			add(found.Action)
		}
	}
	if broughtIn != nil {
		add(actionOnBroughtIn(broughtIn))
	}
	add(runtimes...)
	add(p.actionsOnUnseen()...)
	if actions == nil {
		return []string{calm}
	}
	return actions
}

// actionsOnUnseen are the steps for what the comparison cannot tell, whatever it has found.
func (p *Pair) actionsOnUnseen() []string {
	c := p.Breaks
	isDirect := p.Use.Relation != tree.Transitive
	switch {
	case isDirect && p.Step() != "": // behaviour is not compared, and such a step announces a change of it
		return []string{"Read the release notes", runTests}
	case p.Counts.NotCompared > 0:
		return []string{"See its unread files below"}
	case isDirect && p.isTypes():
		return []string{checkTypes}
	case isDirect && (!c.Read || c.Notes+c.Unsearched+p.ChangedBinaries() > 0 || c.MayBreak > 0 && !isSearched(c)):
		return []string{runTests}
	}
	return nil
}

// BroughtIn names the packages that need attention and come with the pair: those that it adds, and
// those to which it is the nearest direct dependency. The one with the gravest finding is first.
func (run Run) BroughtIn(p *Pair, headlines []Finding) (names []string) {
	if p.Use.Relation != tree.Direct && p.Adds == nil {
		return nil
	}
	isAdded := map[Subject]bool{}
	isNearest := map[Subject]bool{}
	for i := range run.Pairs {
		other := &run.Pairs[i]
		switch {
		case other.Package.Ecosystem != p.Package.Ecosystem:
		case other.Use.Via == p.Package.Name && p.Use.Relation == tree.Direct:
			isNearest[other.Subject()] = true
		case slices.Contains(p.Adds, normalName(other.Package)):
			isAdded[other.Subject()] = true
		}
	}
	for _, found := range headlines {
		for _, subject := range found.Subjects {
			// What a nearest one adds in turn is named here for its own findings, if it has any.
			counts := isAdded[subject] || isNearest[subject] && found.ID != signal.NewDependency
			if counts && found.NeedsAttention() && !slices.Contains(names, subject.Package.Name) {
				names = append(names, subject.Package.Name)
			}
		}
	}
	return names
}

func actionOnBroughtIn(names []string) string {
	const shortName = 16 // bytes that leave room in a cell for a count
	if len(names) > 1 && len(names[0]) > shortName {
		return "See the " + phrase.Number(len(names)) + " that it brings in"
	}
	return "See " + phrase.QuotedSeries(names[:1], len(names))
}

// comparesAdded reports whether the run has a pair for each dependency that the signal names.
func (run Run) comparesAdded(p *Pair, added Finding) bool {
	named := 0
	for _, name := range p.Adds {
		if !strings.Contains(p.Package.Ecosystem.Normalize(added.Text), name) {
			continue
		}
		named++
		if !slices.ContainsFunc(run.Pairs, func(other Pair) bool { return normalName(other.Package) == name }) {
			return false
		}
	}
	return named > 0
}

// firstPlace takes the first from what namePlaces wrote.
func firstPlace(places string) string {
	first, _, _ := strings.Cut(places, "”")
	return first + "”"
}
