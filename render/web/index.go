package web

import (
	"diffpress/content/ecosystem"
	"diffpress/content/tree"
	"diffpress/diff/finding"
	"diffpress/diff/report"
	"diffpress/render"
)

// An indexView is what templates/index.html is given. Its text from packages has been made visible.
type indexView struct {
	Introduction *contentPage
	Packages     []*indexPackage // in the order of their first pairs
	Conflicts    []*indexPair    // failed for a wrong hash
	Removed      []indexMention
	Skipped      []indexMention

	Reports, Failed, WithHigh        int // numbers of pairs
	Changed, ToRead, Logic, SetAside int // lines of all reports
	Judged, ToReview                 int // the pairs that have a review, and those of them that are not reviewed
	Dated                            bool
}

// An indexPackage is a package with its pairs, in manifest order.
type indexPackage struct {
	Ecosystem ecosystem.ID
	Name      string
	Pairs     []*indexPair
}

// An indexMention is a package of a lock file that has no report.
type indexMention struct {
	Ecosystem                       ecosystem.ID
	Name, Version, Reason, Lockfile string
}

func newIndexView(index finding.Run) *indexView {
	view := &indexView{}
	groups := map[tree.Package]*indexPackage{}
	type upgrade struct {
		tree.Package
		pairVersions
	}
	twins := map[upgrade]int{}
	for i := range index.Pairs {
		twins[upgrade{index.Pairs[i].Package, versionsOf(&index.Pairs[i])}]++
	}
	for i := range index.Pairs {
		entry := &index.Pairs[i]
		group := groups[entry.Package]
		if group == nil {
			group = newIndexPackage(entry.Package)
			groups[entry.Package] = group
			view.Packages = append(view.Packages, group)
		}
		pair := newIndexPair(entry, group)
		if twins[upgrade{entry.Package, pair.Versions}] > 1 {
			pair.File = render.Visible(entry.To.File)
		}
		group.Pairs = append(group.Pairs, pair)
		view.count(pair)
	}
	for _, r := range index.Removed {
		view.Removed = append(view.Removed, newIndexMention(r.Package, r.Version, "", r.Lockfile))
	}
	for _, s := range index.Skipped {
		view.Skipped = append(view.Skipped, newIndexMention(s.Package, s.Version, s.Reason, s.Lockfile))
	}
	return view
}

func newIndexPackage(p tree.Package) *indexPackage {
	return &indexPackage{Ecosystem: p.Ecosystem, Name: render.Visible(p.Name)}
}

func (v *indexView) count(pair *indexPair) {
	v.Dated = v.Dated || !pair.Published.IsZero()
	if pair.High > 0 {
		v.WithHigh++
	}
	if pair.Failure != nil {
		v.Failed++
		if pair.Failure.HashConflict {
			v.Conflicts = append(v.Conflicts, pair)
		}
		return
	}
	v.Reports++
	v.Changed += pair.Changed
	v.ToRead += pair.Lines.ToRead
	v.Logic += pair.Lines.Logic()
	v.SetAside += pair.Lines.SetAside
	if pair.Review != nil {
		v.Judged++
		if pair.Review.Status != report.Reviewed {
			v.ToReview++
		}
	}
}

func newIndexMention(p tree.Package, version, reason, lockfile string) indexMention {
	return indexMention{
		p.Ecosystem, render.Visible(p.Name), render.Visible(version), render.Visible(reason), render.Visible(lockfile),
	}
}
