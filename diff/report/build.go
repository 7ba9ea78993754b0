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
)

// Options are what a manifest's entry adds to its two releases.
type Options struct {
	Exclude []string // globs of files to set aside
	Notes   string
	Accept  []signal.Acceptance
	Inside  inside.Options
	Origin  *origin.Request // nil unless the release is to be compared with its commit
	Uses    []*tree.File    // the user's own code
}

// Build compares two trees. For a new dependency, old is the zero Tree.
func Build(old, new *tree.Tree, options Options) (*Report, error) {
	r := &Report{Old: old, New: new, Notes: options.Notes}
	r.Package = new.Package
	r.From = old.Release
	r.To = new.Release

	comparison := diff.Compare(old, new)
	r.Metadata = meta.Compare(comparison)
	r.Records = comparison.Records[diff.New]
	comparison.Follow(r.Metadata.Layout)
	made := trace.Find(comparison, options.Exclude)
	var builds []*trace.Build
	var opened *inside.Opened
	var outlined outline.Outline
	var err error
	inspect := func() {
		builds = made.Trace()
		opened = inside.Open(comparison, options.Inside)
		found := signal.Found{Builds: builds, Opened: opened, Strays: r.addOrigin(comparison, made, options.Origin)}
		r.Signals, err = signal.Find(comparison, r.Metadata, found, options.Accept)
	}
	// Outline and FindTwins use one core each, so each starts as early as it can, beside work that takes any number.
	reading := outline.Read(comparison)
	parallel.Do(func() { outlined = reading.Outline() }, func() {
		draft := fold.Find(comparison, options.Exclude)
		parallel.Do(func() { draft.FindTwins() }, inspect)
		r.addFiles(comparison, draft.Finish(evidence(r.Signals)), builds)
	})
	if err != nil {
		return nil, err
	}
	r.addOutline(outlined, options.Uses)
	if opened != nil {
		r.addInside(opened, options)
	}
	return r, nil
}

// addFiles labels the changed files, draws up the ledger and orders the reading.
func (r *Report) addFiles(c *diff.Comparison, folded fold.Result, builds []*trace.Build) {
	r.Folds = folded.Folds
	r.Files = make([]*File, len(c.Changes))
	parallel.Each(len(r.Files), func(i int) { r.Files[i] = newFile(c.Changes[i], folded.Files[i], builds[i]) })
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
