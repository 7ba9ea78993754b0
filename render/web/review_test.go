package web

import (
	"fmt"
	"testing"

	"diffpress/content/tree"
	"diffpress/diff/report"
	"diffpress/render/web/internal/browser"
)

func reviewOf(status report.ReviewStatus, by string) *report.Review {
	record := report.ReviewRecord{From: "1", To: "2", By: by, Date: "2025-01-31", Note: "<b>Fine\u202e"}
	return &report.Review{Status: status, Records: []report.ReviewRecord{record}}
}

func partlyReviewed(t testing.TB) *report.Report {
	side := func(version string) *tree.Tree {
		release := tree.Release{Package: tree.Package{Name: "app"}, Version: version, File: "app"}
		return tree.FromMap(release, map[string]string{"a.txt": version + "\n", "b.txt": "b" + version + "\n"})
	}
	r, err := report.Build(side("1"), side("3"), report.Options{})
	if err != nil {
		t.Fatal(err)
	}
	r.Review = reviewOf(report.Partly, "a team")
	r.ReviewCommand = "diffpress review npm:app 1 3"
	r.Review.Reached = "2"
	r.Review.Command = "diffpress review npm:app 2 3"
	return r
}

func offersTheReviewCommand(r reader) {
	r.sees(".findings", "Reviewed only up to 2.")
	r.sees("#review li", `<b>Fine\u{202e}`)
	r.sees("#review code", "npm:app 2 3")
	r.Click(card("a.txt", ".viewed input"))
	r.counts("#review-offer [hidden]", 1)
	r.Click(card("b.txt", ".viewed input"))
	r.sees("#review-offer", "Nothing is left to read")
	r.Click("#review-offer .command button")
	r.Wait(`getSelection().toString() === "diffpress review npm:app 1 3"`)
	r.CheckAccessibility()
	r.reload()
	r.Click("#review-offer .dismiss")
	r.counts("#review-offer [hidden]", 1)
}

func filtersByReview(t *testing.T, b *browser.Browser) {
	index := manyPairs(4, 4)
	for i, status := range []report.ReviewStatus{report.Reviewed, report.Partly, report.Rejected, report.Unreviewed} {
		index.Pairs[i].To.Version = fmt.Sprint(i + 5)
		index.Pairs[i].Review = reviewOf(status, fmt.Sprint("team", i))
	}
	tab := b.Tab(t, browser.FromDisk(publishFront(t, Site{Index: index})))
	for query, want := range map[string][]string{
		"show=reviewed": {"5"}, "show=unreviewed": {"6", "8"}, "show=rejected": {"7"}, "q=team1": {"6"},
	} {
		tab.Open(indexPath + "?" + query)
		expectPairs(t, tab, want...)
	}
	tab.CheckAccessibility()
}
