package report

import (
	"diffpress/content/parallel"
	"diffpress/content/tree"
	"diffpress/diff"
	"diffpress/diff/fold"
	"diffpress/diff/inside"
	"diffpress/diff/meta"
	"diffpress/diff/origin"
	"diffpress/diff/outline"
	"diffpress/diff/signal"
	"diffpress/diff/trace"
	"diffpress/diff/uses"
)

// Options are what a manifest's entry adds to its two releases.
type Options struct {
	Exclude  []string // globs of files to set aside
	Notes    string
	Accept   []signal.Acceptance
	Inside   inside.Options
	Origin   *origin.Request // nil unless the release is to be compared with its commit
	Move     *tree.Move      // nil unless a lock file takes the package from another place
	Uses     *uses.Code      // the user's own code; nil if none is searched
	Relation tree.Relation   // of the package to that code, where a lock file tells

	Advisories *tree.Advisories // nil unless they were asked for
	History    *origin.History  // nil unless the new side is a commit
	Locks      []*tree.Lock     // of the lock files that make this upgrade
}

// Build compares two trees. For a new dependency, old is the zero Tree.
//
// Every stage takes what earlier ones returned, and changes none of it. So a stage can run as soon
// as its arguments exist, and the compiler holds their order.
func Build(old, new *tree.Tree, options Options) (*Report, error) {
	r := &Report{Old: old, New: new, Notes: options.Notes}
	r.Package = new.Package
	r.From, r.To = old.Release, new.Release

	matching := diff.Match(old, new)
	r.Metadata = meta.Compare(matching)
	comparison := matching.Compare(r.Metadata.Layout)
	r.Metadata.Changes = meta.NewLocator(comparison).Locate(r.Metadata.Changes)
	r.Records = comparison.Records[diff.New]
	own := analyse(comparison, options.Exclude)

	var err error
	parallel.Do(
		func() { r.addInterface(own, options) },
		func() { err = r.addChanges(own, options) })
	if err != nil {
		return nil, err
	}
	return r, nil
}

// addChanges adds all that is still lacking but the interface, which keeps one core busy meanwhile.
func (r *Report) addChanges(own analysis, options Options) (err error) {
	var folded *fold.Draft
	var opened *inside.Opened
	parallel.Do(
		func() { folded = own.fold() },
		func() {
			opened = inside.Open(own.comparison, options.Inside)
			err = r.addSignals(own, opened, options)
		})
	if err != nil {
		return err
	}
	r.addFiles(own, folded, opened, r.Signals)
	if opened != nil {
		r.addInside(analyse(opened.Join(), options.Exclude), opened)
	}
	return nil
}

// addSignals also adds what they draw on: the comparison with the commit, and the advisories.
func (r *Report) addSignals(own analysis, opened *inside.Opened, options Options) (err error) {
	comparison := own.comparison
	strays := r.addOrigin(comparison, options.Origin)
	history := historyOf(comparison, options.History, r.AgainstCommit)
	r.addReleaseNotes(comparison, history)
	r.AdvisoriesInFull = locateAdvisories(options.Advisories, own, history)
	r.Advisories = r.AdvisoriesInFull.brief()
	found := signal.Found{
		Builds: own.traced, Opened: opened, Strays: strays,
		Move: options.Move, Locks: options.Locks, Advisories: options.Advisories,
	}
	r.Signals, err = signal.Find(comparison, r.Metadata, found, options.Accept)
	return err
}

// An analysis is what is worked out alike for a package's own files, and for what its binaries hold.
type analysis struct {
	comparison *diff.Comparison
	exclude    []string
	built      diff.Built
	traced     []*trace.Build // as the comparison's Changes
	outlined   outline.Reading
}

func analyse(c *diff.Comparison, exclude []string) analysis {
	made := trace.Find(c, exclude)
	a := analysis{comparison: c, exclude: exclude, built: made.Built}
	parallel.Do(
		func() { a.traced = made.Trace() },
		func() { a.outlined = outline.Read(c, a.built) })
	return a
}

func (a analysis) fold() *fold.Draft { return fold.Find(a.comparison, a.built, a.exclude) }

// addFiles labels the changed files, draws up the ledger and orders the reading.
func (r *Report) addFiles(a analysis, draft *fold.Draft, opened *inside.Opened, signals []signal.Signal) {
	folded := draft.Finish(evidence(signals))
	r.Comparison = a.comparison
	r.Folds = folded.Folds
	r.Files = make([]*File, len(a.comparison.Changes))
	parallel.Each(len(r.Files), func(i int) {
		change := a.comparison.Changes[i]
		f := newFile(change, folded.Files[i], a.traced[i], a.comparison.New.Commit != "")
		f.Outcome = opened.Outcome(change)
		f.Declarations = a.outlined.Declarations[i]
		r.Files[i] = f
	})
	r.tally()
	r.ReadingOrder = readingOrder(r.Files)
}

// evidence returns the lines that signals point at, which are never folded.
func evidence(signals []signal.Signal) (places []diff.Place) {
	for _, s := range signals {
		places = append(append(places, s.Place), s.Others...)
	}
	return places
}
