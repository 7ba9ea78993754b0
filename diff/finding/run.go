package finding

import (
	"cmp"
	"slices"

	"diffpress/content/tree"
	"diffpress/diff/meta"
	"diffpress/diff/report"
)

// A Run is all that findings are made from: what became of each change.
type Run struct {
	Pairs   []Pair // in the manifest's order
	Removed []Removed
	Skipped []Skipped
}

// A Pair is a report's summary, and where its page is or why it has none. It is stored as JSON beside
// the page, and is all that a later build knows of a page that it reuses. So its fields are only added to.
type Pair struct {
	report.Summary
	Page     string // from the site's root; of a failed pair, its earlier page if it has one
	Failure  *Failure
	Broken   []Break           `json:",omitempty"` // the first few
	Declared int               `json:",omitempty"` // changes to the metadata
	Needs    []meta.RaisedNeed `json:",omitempty"`
	Unread   string            `json:",omitempty"` // the first note on what could not be read of the interface
	Offers   Offers            `json:",omitzero"`
	Adds     []string          `json:",omitempty"` // the dependencies that only the new version installs
	Drops    []Drop            `json:",omitempty"`
}

// Removed is a package that a lock file no longer lists.
type Removed struct {
	Package  tree.Package `json:"package"`
	Version  string       `json:"version"`
	Lockfile string       `json:"lockfile"`
}

// NewPair takes from a report what findings need.
func NewPair(r *report.Report) Pair {
	p := Pair{Summary: r.Summary, Broken: breaksOf(r), Declared: len(r.Metadata.Changes), Needs: r.Metadata.Needs, Offers: offersOf(r)}
	p.Adds, p.Drops = addsAndDrops(r)
	if len(r.Interface.Notes) > 0 {
		p.Unread = r.Interface.Notes[0]
	}
	return p
}

// IsNew reports whether the pair has no older side.
func (p *Pair) IsNew() bool { return p.From.Version == "" && p.From.File == "" && p.Failure == nil }

// Sides names the two sides, each by its version or else its file. The older one is empty for a new
// dependency, and has its package's name where that is another.
func (p *Pair) Sides() (from, to string) {
	from = cmp.Or(p.From.Version, p.From.File)
	to = cmp.Or(p.To.Version, p.To.File)
	if from == to && p.From.File != p.To.File { // two artifacts of one release
		from = p.From.File
		to = p.To.File
	}
	if old := p.From.Package; from != "" && old.Name != "" && old != p.Package {
		from = old.Name + " " + from
	}
	return from, to
}

// Subject is the pair as findings name it.
func (p *Pair) Subject() Subject {
	from, to := p.Sides()
	subject := Subject{Package: p.Package, Versions: from + " → " + to, Page: p.Page}
	if p.IsNew() {
		subject.Versions = to + " (new)"
	} else if from == "" || to == "" {
		subject.Versions = from + to
	}
	return subject
}

// A Kind makes the findings of one sort. It is given all of a run for an index, and a run of one pair for a page.
type Kind func(Run) []Finding

// Kinds has every kind. Findings of one rank stand in this order.
var Kinds = []Kind{
	EachPair(failure), EachPair(rejection), uncheckedChanges, runtimes, dropped, EachCompared(breaks), signalsByID,
	EachCompared(runtimesMet), EachCompared(unimported), EachCompared(advisories), EachCompared(otherFiles),
	EachCompared(inside), EachCompared(builds), EachCompared(againstCommit), EachCompared(review),
}

// EachPair makes a kind of a function that looks at one pair at a time, and names no subject.
func EachPair(find func(*Pair) []Finding) Kind {
	return func(run Run) (all []Finding) {
		for i := range run.Pairs {
			for _, found := range find(&run.Pairs[i]) {
				found.Subjects = []Subject{run.Pairs[i].Subject()}
				all = append(all, found)
			}
		}
		return all
	}
}

// EachCompared is EachPair for the pairs that did not fail.
func EachCompared(find func(*Pair) []Finding) Kind {
	return EachPair(func(p *Pair) []Finding {
		if p.Failure != nil {
			return nil
		}
		return find(p)
	})
}

// Findings returns all findings of every level, the gravest first.
func (run Run) Findings() (all []Finding) {
	for _, kind := range Kinds {
		all = append(all, kind(run)...)
	}
	slices.SortStableFunc(all, func(a, b Finding) int { return a.rank() - b.rank() })
	return all
}

// Findings returns all that there is to say of the pair, the gravest first.
func (p *Pair) Findings() []Finding { return Run{Pairs: []Pair{*p}}.Findings() }

// Headlines returns the findings that head a list of the run's pairs. Those that say the same
// are one. Of each rank, those of direct dependencies come first.
func (run Run) Headlines() (merged []Finding) {
	type likeness struct {
		id, text, hint string
		level          Level
	}
	seen := map[likeness]int{}
	run.Pairs = DirectFirst(run.Pairs, func(p Pair) tree.Relation { return p.Use.Relation })
	for _, found := range run.Findings() {
		if !found.IsHeadline() {
			continue
		}
		key := likeness{found.ID, found.Text, found.Hint, found.Level}
		if at, isRepeat := seen[key]; isRepeat {
			merged[at].Subjects = append(merged[at].Subjects, found.Subjects...)
			continue
		}
		seen[key] = len(merged)
		merged = append(merged, found)
	}
	indirect := map[Subject]int{}
	for i := range run.Pairs {
		if run.Pairs[i].Use.Relation == tree.Transitive {
			indirect[run.Pairs[i].Subject()] = 1
		}
	}
	slices.SortStableFunc(merged, func(a, b Finding) int {
		return cmp.Or(a.rank()-b.rank(), indirect[a.Subjects[0]]-indirect[b.Subjects[0]])
	})
	return merged
}

// DirectFirst moves the indirect dependencies to the end, and keeps the order within each sort.
func DirectFirst[T any](items []T, relationOf func(T) tree.Relation) []T {
	var direct, indirect []T
	for _, item := range items {
		if relationOf(item) == tree.Transitive {
			indirect = append(indirect, item)
		} else {
			direct = append(direct, item)
		}
	}
	return append(direct, indirect...)
}
