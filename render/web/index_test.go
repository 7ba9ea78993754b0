package web

import (
	"strings"
	"testing"

	"diffpress/content/tree"
	"diffpress/diff/finding"
	"diffpress/diff/outline"
	"diffpress/diff/report"
	"diffpress/diff/signal"
	"diffpress/render/web/internal/browser"
)

// lockedIndex is what a lock file's changes give. Each pair goes to the version of its place in the list.
func lockedIndex() finding.Run {
	hook := signal.Signal{ID: signal.InstallHook, Level: signal.Notice, Message: "The script postinstall has changed."}
	adds := signal.Signal{ID: signal.NewDependency, Level: signal.Notice, Message: "Installing now also brings in more."}
	pairs := []finding.Pair{
		listed("npm:deep", "0", "1", 9, 9, hook), listed("maven:com.example:calm", "0", "2", 9, 9),
		listed("npm:adding", "0", "3", 9, 9, adds), listed("npm:breaking", "0", "4", 9, 9), listed("npm:refused", "0", "5", 9, 9),
	}
	for i, status := range []report.ReviewStatus{report.Unreviewed, report.Reviewed, report.Unreviewed, report.Unreviewed, report.Rejected} {
		pairs[i].Use.Relation = tree.Direct
		pairs[i].Review = &report.Review{Status: status}
	}
	pairs[0].Use.Relation = tree.Transitive
	pairs[3].Breaks = outline.Counts{Read: true, Breaking: 1, Used: 1, Importers: 1}
	return finding.Run{Pairs: pairs, Skipped: []finding.Skipped{{
		Package: tree.Package{Ecosystem: "npm", Name: "fork"}, Level: signal.High, Reason: "it comes from git", Hint: "name a mirror",
	}}}
}

func TestUncheckedChangesAreInTheIndexAndTheFeed(t *testing.T) {
	front := frontOf(t, Site{Index: lockedIndex(), BaseURL: "https://site.example/"})
	findings, rest, _ := strings.Cut(readable(t, front[indexPath]), "All pairs")
	expectParts(t, findings, "fork: Not compared: it comes from git.")
	expectParts(t, rest, "Hint: name a mirror")
	expectParts(t, front[feedPath], "<title>fork (not compared)</title>", "unchecked (high): Not compared: it comes from git.")
	expectParts(t, front[indexPath], "Left to review</a></dt><dd>3<", "Break your code</a></dt><dd>1<")
}

func findsByFinding(t *testing.T, b *browser.Browser) {
	tab := b.Tab(t, browser.FromDisk(publishFront(t, Site{Index: lockedIndex()})))
	for query, want := range map[string][]string{
		"":                   {"5", "4", "3", "2", "1"},
		"sort=signals":       {"5", "4", "3", "1", "2"},
		"show=breaks":        {"4"},
		"show=new":           {"3"},
		"show=attention":     {"5", "4", "3", "1"},
		"show=unreviewed":    {"4", "3", "1"},
		"q=postinstall":      {"1"},
		"q=reviewed":         {"2"},
		"q=not+reviewed":     {"4", "3", "1"},
		"q=breaks-your-code": {"4"},

		"q=pkg:maven/com.example/calm@2%3Ftype=jar": {"2"},
	} {
		tab.Open(indexPath + "?" + query)
		expectPairs(t, tab, want...)
	}
}
