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
	readNotes  = "Read the release notes"
)

// manyBreaks is where a release is as good as a major one, whatever its number.
const manyBreaks = 20

// Actions says what to do about one of the run's pairs, which has these findings, the most pressing first. It never says
// whether to merge. The run's headlines tell whether anything was found in a dependency that the pair adds.
func (run Run) Actions(p *Pair, findings, headlines []Finding) (actions []string) {
	add := func(steps ...string) {
		for _, step := range steps {
			if step != "" && !slices.Contains(actions, step) {
				actions = append(actions, step)
			}
		}
	}
	calm := p.calmAction()
	var runtimes, afterwards []string
	pressing := 1 // steps that stay ahead of the release notes
	for _, found := range findings {
		switch {
		case found.Accepted != "":
		case found.ID == Runtime: // it is done once for all packages, so a step for this one alone goes first
			runtimes = append(runtimes, found.Action)
		case found.ID == lesserIndirect:
			afterwards = []string{runTests, found.Action}
		case found.ID == signal.NewDependency:
			add(run.actionOnAdded(p, found, headlines))
			calm = "Nothing found in it or what it adds"
		case found.Action == "" && found.NeedsAttention():
			add("Read its finding above")
		default:
			add(found.Action)
		}
		if found.NeedsAttention() && found.Level == High {
			pressing = max(pressing, len(actions))
		}
	}
	add(runtimes...)
	add(p.actionsOnUnseen()...)
	add(afterwards...)
	if actions == nil {
		return []string{calm}
	}
	// What a major step announces matters more than a second doubt.
	if at := slices.Index(actions, readNotes); at > pressing {
		actions = slices.Insert(slices.Delete(actions, at, at+1), pressing, readNotes)
	}
	return actions
}

// calmAction is for a pair in which nothing was found. The behaviour of its changed logic was not compared.
func (p *Pair) calmAction() string {
	switch {
	case p.AllLines().Logic() == 0:
		return "Nothing found to check"
	case p.Use.Scope == tree.Development:
		return "Nothing found: build, lint and test"
	}
	return "Nothing found: run your tests"
}

// actionsOnUnseen are the steps for what the comparison cannot tell, whatever it has found.
func (p *Pair) actionsOnUnseen() []string {
	c := p.Breaks
	isDirect := p.Use.Relation != tree.Transitive
	breaksMuch := p.Use.Relation == tree.Direct && c.Importers > 0 && c.Breaking >= manyBreaks && !p.isTypes()
	switch {
	case isDirect && p.Step() != "", breaksMuch: // behaviour is not compared, and either announces a change of it
		return []string{readNotes, runTests}
	case p.Counts.NotCompared > 0:
		return []string{"See its unread files below"}
	case isDirect && p.isTypes():
		return []string{checkTypes}
	case isDirect && (!c.Read || c.Notes+c.Unsearched+p.ChangedBinaries() > 0 || c.MayBreak > 0 && !isSearched(c)):
		return []string{runTests}
	}
	return nil
}

// actionOnAdded leads to the first added dependency that has a finding of its own. It is empty
// only if those that the signal names were all compared, and nothing was found in them.
func (run Run) actionOnAdded(p *Pair, added Finding, headlines []Finding) string {
	for _, found := range headlines {
		for _, subject := range found.Subjects {
			if found.NeedsAttention() && slices.Contains(p.Adds, normalName(subject.Package)) {
				return "See " + phrase.Quote(subject.Package.Name)
			}
		}
	}
	named := 0
	for _, name := range p.Adds {
		if !strings.Contains(p.Package.Ecosystem.Normalize(added.Text), name) {
			continue
		}
		named++
		if !slices.ContainsFunc(run.Pairs, func(other Pair) bool { return normalName(other.Package) == name }) {
			return checkAdded
		}
	}
	if named == 0 {
		return checkAdded
	}
	return ""
}

// firstPlace takes the first from what namePlaces wrote.
func firstPlace(places string) string {
	first, _, _ := strings.Cut(places, "”")
	return first + "”"
}
