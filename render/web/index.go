package web

import (
	"slices"

	"diffpress/content/ecosystem"
	"diffpress/content/tree"
	"diffpress/diff/finding"
	"diffpress/diff/report"
	"diffpress/render"
	"diffpress/render/web/internal/sheet"
)

// An indexView is what templates/index.html is given. Its text from packages has been made visible.
type indexView struct {
	Introduction *contentPage
	Packages     []*indexPackage // in the order of their first pairs
	Findings     shortList[indexFinding]
	Removed      []indexMention
	Skipped      []indexMention

	// Numbers of pairs:
	Reports, Failed, Conflicts, WithHigh, Breaking int
	Judged, ToReview, Rejected                     int // that have a review; that wait for one; that are rejected

	Attention int // pairs and unchecked changes that need it
	Dated     bool

	HasAdvisories bool // some pair was looked up
	AdvisoryGaps  string
}

// An indexPackage is a package with its pairs, in manifest order.
type indexPackage struct {
	Ecosystem ecosystem.ID
	Name      string
	Pairs     []*indexPair
}

// An indexFinding heads the index.
type indexFinding struct {
	findingView
	Subjects shortList[sheet.Link]
}

// How many findings the index shows at first, and at all. index.json has every one.
const (
	openFindings = 10
	mostFindings = 300
)

// An indexMention is a package of a lock file that has no report.
type indexMention struct {
	Ecosystem                       ecosystem.ID
	Name, Version, Reason, Lockfile string
	Findings                        []findingView // of an unchecked change, in place of its reason
}

func newIndexView(index finding.Run) *indexView {
	view := &indexView{AdvisoryGaps: index.AdvisoryGaps()}
	view.addFindings(index.Headlines())
	groups := map[tree.Package]*indexPackage{}
	type upgrade struct {
		tree.Package
		pairVersions
	}
	twins := map[upgrade]int{}
	for i := range index.Pairs {
		twins[upgrade{index.Pairs[i].Package, versionsOf(&index.Pairs[i])}]++
	}
	for _, row := range indexOrder(index.Pairs) {
		entry := row.Pair
		group := groups[entry.Package]
		if group == nil {
			group = newIndexPackage(entry.Package)
			groups[entry.Package] = group
			view.Packages = append(view.Packages, group)
		}
		pair := newIndexPair(entry, row.findings, group)
		if twins[upgrade{entry.Package, pair.Versions}] > 1 {
			pair.File = render.Visible(entry.To.File)
		}
		group.Pairs = append(group.Pairs, pair)
		view.count(pair)
		view.HasAdvisories = view.HasAdvisories || entry.Advisories != nil && entry.Advisories.NotAsked == ""
	}
	for _, r := range index.Removed {
		view.Removed = append(view.Removed, newIndexMention(r.Package, r.Version, "", r.Lockfile))
	}
	for _, s := range index.Skipped {
		mention := newIndexMention(s.Package, s.Version, s.Reason, s.Lockfile)
		for _, found := range s.Findings() {
			mention.Findings = append(mention.Findings, newFindingView(found))
		}
		view.Skipped = append(view.Skipped, mention)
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
	if pair.Breaks > 0 {
		v.Breaking++
	}
	if pair.Review != nil {
		v.Judged++
		if pair.Review.Status == report.Rejected {
			v.Rejected++
		} else if pair.Review.Status != report.Reviewed && pair.Failure == nil {
			v.ToReview++
		}
	}
	if pair.Failure == nil {
		v.Reports++
		return
	}
	v.Failed++
	if pair.Failure.HashConflict {
		v.Conflicts++
	}
}

func (v *indexView) addFindings(headlines []finding.Finding) {
	v.Attention = finding.CountNeedingAttention(headlines)
	var all []indexFinding
	for _, found := range headlines {
		var subjects []sheet.Link
		namesSuffice := len(found.Subjects) > 1 && !found.RepeatsName()
		for _, subject := range found.Subjects {
			link := sheet.Link{Name: render.Visible(subject.String()), Address: escapePath(subject.Page)}
			if namesSuffice {
				link.Name = render.Visible(subject.Package.Name)
			}
			if link.Address != "" {
				link.Address += "#signals"
			}
			subjects = append(subjects, link)
		}
		all = append(all, indexFinding{newFindingView(found), shorten(subjects, 2*finding.NamedSubjects, len(subjects))})
	}
	v.Findings = shorten(all, openFindings, mostFindings)
}

type indexRow struct {
	*finding.Pair
	findings []finding.Finding
}

// indexOrder keeps a manifest's order. A site of lock files alone has no order of its
// own: there the direct dependencies come first, and of each sort those that need attention.
func indexOrder(pairs []finding.Pair) []indexRow {
	rows := make([]indexRow, len(pairs))
	isLocked := true
	for i := range pairs {
		rows[i] = indexRow{&pairs[i], pairs[i].Findings()}
		isLocked = isLocked && (pairs[i].Use.Relation != "" || pairs[i].Failure != nil)
	}
	if !isLocked || !slices.ContainsFunc(pairs, func(p finding.Pair) bool { return p.Use.Relation != "" }) {
		return rows
	}
	slices.SortStableFunc(rows, func(a, b indexRow) int { return a.Urgency(a.findings) - b.Urgency(b.findings) })
	return finding.DirectFirst(rows, func(row indexRow) tree.Relation { return row.Use.Relation })
}

func newIndexMention(p tree.Package, version, reason, lockfile string) indexMention {
	return indexMention{
		Ecosystem: p.Ecosystem, Name: render.Visible(p.Name), Version: render.Visible(version),
		Reason: render.Visible(reason), Lockfile: render.Visible(lockfile),
	}
}
