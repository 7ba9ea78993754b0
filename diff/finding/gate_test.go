package finding

import (
	"slices"
	"strings"
	"testing"

	"diffpress/content/ecosystem"
	"diffpress/content/tree"
	"diffpress/diff/outline"
	"diffpress/diff/report"
	"diffpress/diff/signal"
)

func upgrade(name string, edit func(*Pair)) Pair {
	pkg := tree.Package{Ecosystem: ecosystem.NPM, Name: name}
	p := Pair{Summary: report.Summary{
		Package: pkg, From: tree.Release{Package: pkg, Version: "1.0.0"}, To: tree.Release{Package: pkg, Version: "2.0.0"},
	}}
	edit(&p)
	return p
}

func reviewOf(status report.ReviewStatus) *report.Review {
	return &report.Review{Status: status, Records: []report.ReviewRecord{{By: "team", Date: "2025-03-01"}}}
}

func TestWhatEachValueOfFailOnStops(t *testing.T) {
	pair := func(status report.ReviewStatus, edit func(*Pair)) Run {
		p := upgrade("demo", edit)
		p.Review = reviewOf(status)
		return Run{Pairs: []Pair{p}}
	}
	raises := func(level signal.Level, accepted string) func(*Pair) {
		return func(p *Pair) { p.Signals = []signal.Signal{{ID: signal.NewHost, Level: level, Accepted: accepted}} }
	}
	breaksWith := func(counts outline.Counts, usedAt string) func(*Pair) {
		return func(p *Pair) {
			p.Breaks = counts
			p.Breaks.Read = true
			p.Breaks.Breaking = 1
			p.Broken = []Break{{Text: "“f” removed", UsedAt: usedAt}}
		}
	}
	unchecked := func(level signal.Level, review *report.Review) Run {
		return Run{Skipped: []Skipped{{Level: level, Reason: "it comes from git", Review: review}}}
	}
	const all = "high notice unreviewed breaking new-host license"
	for name, c := range map[string]struct {
		run  Run
		want string
	}{
		"no reviews file":      {Run{Pairs: []Pair{upgrade("demo", func(*Pair) {})}}, "unreviewed"},
		"partly reviewed":      {pair(report.Partly, func(*Pair) {}), "unreviewed"},
		"reviewed":             {pair(report.Reviewed, func(*Pair) {}), ""},
		"rejected":             {pair(report.Rejected, func(*Pair) {}), all},
		"rejected, and failed": {pair(report.Rejected, func(p *Pair) { p.Failure = &Failure{} }), all},
		"high signal":          {pair(report.Reviewed, raises(signal.High, "")), "high notice new-host"},
		"notice":               {pair(report.Reviewed, raises(signal.Notice, "")), "notice new-host"},
		"accepted signal":      {pair(report.Reviewed, raises(signal.High, "Ours.")), ""},

		"break, nothing searched": {pair(report.Unreviewed, breaksWith(outline.Counts{}, "")), "unreviewed breaking"},
		"break, not used":         {pair(report.Unreviewed, breaksWith(outline.Counts{Importers: 1}, "")), "unreviewed"},
		"break, used":             {pair(report.Unreviewed, breaksWith(outline.Counts{Importers: 1, Used: 1}, "a.js:1")), "unreviewed breaking"},
		"break, used, reviewed":   {pair(report.Reviewed, breaksWith(outline.Counts{Importers: 1, Used: 1}, "a.js:1")), ""},

		"high unchecked change": {unchecked(signal.High, nil), "high notice unreviewed"},
		"unchecked notice":      {unchecked(signal.Notice, nil), "notice unreviewed"},
		"unchecked, reviewed":   {unchecked(signal.High, reviewOf(report.Reviewed)), ""},
		"unchecked, rejected":   {unchecked(signal.Notice, reviewOf(report.Rejected)), all},
		"a mere note":           {unchecked("", nil), ""},
	} {
		var stopping []string
		for value := range strings.FieldsSeq(all) {
			gate, err := ParseGate(value)
			if err != nil {
				t.Fatal(err)
			}
			if slices.ContainsFunc(c.run.Findings(), gate.Stops) {
				stopping = append(stopping, value)
			}
		}
		if got := strings.Join(stopping, " "); got != c.want {
			t.Errorf("%s: stopped by %q, want %q", name, got, c.want)
		}
		if slices.ContainsFunc(c.run.Findings(), Gate{}.Stops) {
			t.Errorf("%s: stopped without --fail-on", name)
		}
	}
}

func TestParseGate(t *testing.T) {
	if gate, err := ParseGate("High, install-hook"); err != nil || !slices.Equal(gate, Gate{"high", "install-hook"}) {
		t.Errorf("got %q, %v", gate, err)
	}
	for _, wrong := range []string{"", "high,", "hgih", OnAnyValue} {
		if _, err := ParseGate(wrong); err == nil {
			t.Errorf("%q was taken", wrong)
		}
	}
}
