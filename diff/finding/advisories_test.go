package finding

import (
	"slices"
	"testing"

	"diffpress/content/tree"
	"diffpress/diff/report"
)

func advised(known *report.Advisories) Pair {
	return upgrade("demo", func(p *Pair) { p.Advisories = known })
}

func TestWhatIsSaidOfAdvisories(t *testing.T) {
	of := func(id string, severity tree.Severity, fixedIn string) report.Advisory {
		return report.Advisory{Advisory: tree.Advisory{ID: id, Severity: severity, FixedIn: fixedIn, Summary: "Slow"}}
	}
	three := []report.Advisory{of("A", tree.High, "2.9.0"), of("B", tree.Low, "2.10.0"), of("C", "", "")}
	for want, known := range map[string]*report.Advisories{
		"Advisories were not looked up.":                                                               nil,
		"Advisories were not looked up: it is private.":                                                {NotAsked: "it is private"},
		"Advisories could not be read: it is down.":                                                    {Error: "it is down"},
		"No advisory from “osv” affects the new release. 1 is damaged.":                                {Source: "osv", Notes: []string{"1 is damaged."}},
		"Fixes 3 advisories, 1 of them high: “A”, “B” and “C”.":                                        {Fixed: three},
		"Still has “A” (high): “Slow”. It is fixed in “2.9.0”.":                                        {Remaining: three[:1]},
		"Still has “C”: “Slow”. No fix is known.":                                                      {Remaining: three[2:]},
		"Still has 2 advisories, 1 of them high: “A” and “B”. The last of their fixes is in “2.10.0”.": {Remaining: three[:2]},
	} {
		pair := advised(known)
		if got := advisories(&pair); got[0].Text != want {
			t.Errorf("got  %s\nwant %s", got[0].Text, want)
		}
	}
}

func TestAnOutageOfThePublicServiceIsOnlyANotice(t *testing.T) {
	for _, named := range []bool{false, true} {
		pair := advised(&report.Advisories{Error: "it is down", Named: named})
		for value, want := range map[string]bool{"high": named, "advisory": named, "notice": true} {
			if got := slices.ContainsFunc(advisories(&pair), Gate{value}.Stops); got != want {
				t.Errorf("a source that is named: %v; --fail-on %s stops: %v", named, value, got)
			}
		}
	}
}

func TestGapsInAListOfPairs(t *testing.T) {
	asked := advised(&report.Advisories{})
	for want, pairs := range map[string][]Pair{
		"":                               {asked, {Failure: &Failure{}}},
		"Advisories were not looked up.": {advised(nil)},
		"Advisories were not looked up for 1 of 2 reports.": {asked, advised(&report.Advisories{NotAsked: "it is private"})},
		"The advisories of 1 report may be incomplete.":     {advised(&report.Advisories{Notes: []string{"1 is damaged."}})},
	} {
		if got := (Run{Pairs: pairs}).AdvisoryGaps(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
