package finding

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"diffpress/content/ecosystem"
	"diffpress/content/pkginfo"
	"diffpress/content/tree"
	"diffpress/diff"
	"diffpress/diff/meta"
	"diffpress/diff/outline"
	"diffpress/diff/report"
	"diffpress/diff/signal"
)

func needing(name, node, allowed string) Pair {
	return upgrade(name, func(p *Pair) {
		lowest := strings.TrimPrefix(node, ">=")
		p.Needs = []meta.RaisedNeed{{Need: pkginfo.Need{Runtime: "Node", Range: node, Lowest: lowest}}}
		if allowed != "" {
			p.Use.Runtimes = map[string]string{"Node": allowed}
		}
	})
}

func wantHeadlines(t *testing.T, run Run, want ...string) {
	t.Helper()
	var got []string
	for _, found := range run.Headlines() {
		got = append(got, string(found.Level)+" "+found.Sentence())
	}
	if !slices.Equal(got, want) {
		t.Errorf("got:\n%s\nwant:\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestRuntimesThatTheProjectDoesNotAllow(t *testing.T) {
	wantHeadlines(t, Run{Pairs: []Pair{
		needing("fine", ">=18", "20"), needing("minor", ">=20.19", "20"), needing("a", ">=22", "20"), needing("b", ">=22.12", "20"),
	}},
		"notice a and b: 2 packages now need Node 22, some of them 22.12, but this project still allows 20.",
		"notice minor 1.0.0 → 2.0.0: Now needs Node 20.19, but this project still allows 20.0.")
}

func TestARuntimeThatTheProjectMeetsIsOnlyADetail(t *testing.T) {
	const want = "Now needs Node 18, which this project meets: it allows nothing below 20."
	for _, p := range []Pair{needing("met", ">=18", "20"), needing("unmet", ">=22", "20"), needing("unknown", ">=18", "")} {
		isSaid := slices.ContainsFunc(Run{Pairs: []Pair{p}}.Findings(), func(f Finding) bool { return f.Level == Detail && f.Text == want })
		if isSaid != (p.Package.Name == "met") {
			t.Errorf("%s: said is %v", p.Package.Name, isSaid)
		}
	}
}

func TestAFindingsStepLeavesTheOthers(t *testing.T) {
	p := needing("demo", ">=22", "20")
	p.Signals = []signal.Signal{
		{ID: signal.NewCapability, Level: signal.Notice, Place: diff.Place{Path: "src/net/mod.js"}},
		{ID: signal.NewHost, Level: signal.Notice, Place: diff.Place{Path: "a/folder/that/is/far/down/host.js"}},
		{ID: signal.Binary, Level: signal.Notice, Place: diff.Place{Path: "a.node"}},
	}
	run := Run{Pairs: []Pair{p}}
	got := run.Actions(&p, run.Findings(), run.Headlines())
	own := []string{"Read its “src/net/mod.js”", "Read its “host.js”", "Decide if you trust its binaries"}
	general := []string{"Use Node 22 or newer", "Run your tests"}
	if len(got) != 6 || got[1] != "Read the release notes" { // a major step's stay in sight
		t.Fatalf("got %q", got)
	}
	got = slices.Delete(got, 1, 2)
	if !slices.Equal(slices.Sorted(slices.Values(got[:3])), slices.Sorted(slices.Values(own))) || !slices.Equal(got[3:], general) {
		t.Errorf("got %q", got)
	}
}

func TestOnlyTheHighestRuntimeWhereTheProjectStatesNone(t *testing.T) {
	wantHeadlines(t, Run{Pairs: []Pair{needing("a", ">=18", ""), needing("b", ">=22", "")}},
		"info b 1.0.0 → 2.0.0: Now needs Node 22, the highest that any package newly needs.")
}

func TestHeadlinesAreOrderedAndLikeOnesAreOne(t *testing.T) {
	raising := func(name string, level signal.Level, message, accepted string) Pair {
		return upgrade(name, func(p *Pair) {
			p.Signals = []signal.Signal{{ID: signal.InstallHook, Level: level, Message: message, Accepted: accepted}}
		})
	}
	broken := upgrade("broken", func(p *Pair) {
		p.Breaks = outline.Counts{Read: true, Breaking: 1, Used: 1, Importers: 1}
		p.Broken = []Break{{Text: "“f” removed", UsedAt: "“a.js:1”"}}
	})
	wantHeadlines(t, Run{Pairs: []Pair{
		raising("a", signal.Notice, "Changed.", ""), needing("newer", ">=22", "20"), broken, raising("b", signal.Notice, "Changed.", ""),
		raising("known", signal.High, "Runs.", "Ours."), raising("hooked", signal.High, "Runs.", ""),
	}},
		"high hooked 1.0.0 → 2.0.0: Runs.",
		"high broken 1.0.0 → 2.0.0: “f” removed. Your code uses that at “a.js:1”.",
		"notice newer 1.0.0 → 2.0.0: Now needs Node 22, but this project still allows 20.",
		"notice a and b: Changed.")
}

func TestStepBetweenTags(t *testing.T) {
	for versions, want := range map[[2]string]string{
		{"8.1.7", "8.1.3"}: "downgrade", {"v1.9.0", "v2.0.0"}: "major", {"v1.9.0", "main"}: "", {"9f2a9c1", "3b00e12"}: "",
	} {
		p := upgrade("demo", func(p *Pair) {
			p.Package.Ecosystem = ecosystem.Git
			p.From.Version = versions[0]
			p.To.Version = versions[1]
		})
		if got := p.Step(); got != want {
			t.Errorf("%s: got %q, want %q", versions, got, want)
		}
	}
}

func TestStep(t *testing.T) {
	for versions, want := range map[[2]string]string{
		{"1.9.0", "2.0.0"}: "major", {"0.3.1", "0.4.0"}: "major", {"v1.2.0", "v1.3.0"}: "", {"0.3.1", "0.3.2"}: "",
		{"2025.1.0", "2026.1.0"}: "", {"2.0.0", "1.0.0"}: "downgrade", {"", "1.0.0"}: "",
	} {
		p := upgrade("demo", func(p *Pair) {
			p.From.Version = versions[0]
			p.To.Version = versions[1]
		})
		if got := p.Step(); got != want {
			t.Errorf("%s: got %q, want %q", versions, got, want)
		}
	}
}

func TestCompatibilityNeverClaimsMoreThanWasChecked(t *testing.T) {
	for want, counts := range map[string]outline.Counts{
		"API not checked":             {},
		"API only partly checked":     {Read: true, Notes: 1},
		"no API break found":          {Read: true},
		"3 breaking changes":          {Read: true, Breaking: 3, Searched: true, Importers: 1, Unsearched: 1},
		"not imported by your code":   {Read: true, Breaking: 3, Searched: true},
		"no break found in your code": {Read: true, MayBreak: 2, Searched: true, Importers: 1},
		"may break your code":         {Read: true, MayBreak: 2, MaybeUsed: 1, Searched: true, Importers: 1},
	} {
		p := upgrade("demo", func(p *Pair) { p.Breaks = counts })
		if got, _ := p.Compatibility(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestBreaksOfAnIndirectDependencyAreNoHeadline(t *testing.T) {
	run := Run{Pairs: []Pair{upgrade("deep", func(p *Pair) {
		p.Use.Relation = tree.Transitive
		p.Breaks = outline.Counts{Read: true, Breaking: 3}
	})}}
	wantHeadlines(t, run)
	if !slices.ContainsFunc(run.Findings(), Gate{OnBreaking}.Stops) {
		t.Error("with no code searched, any break should fail the run")
	}
}

func TestUsesPastTheKeptOnesAreCounted(t *testing.T) {
	for _, isSure := range []bool{true, false} {
		var entries []outline.Entry
		for i := range keptBreaks + 4 {
			e := outline.Entry{
				Name: fmt.Sprintf("m%d.f", i), Change: outline.Removed, Breaking: true, Reasons: []outline.Reason{{Kind: outline.NameRemoved}},
			}
			if uses := []diff.Place{{Path: "a.js", Line: i + 1}}; isSure {
				e.UsedAt = uses
			} else {
				e.MaybeUsedAt = uses
			}
			entries = append(entries, e)
		}
		p := upgrade("demo", func(p *Pair) { p.Broken = breaksOf(&report.Report{Interface: outline.NewInterface(entries)}) })
		headlines := Run{Pairs: []Pair{p}}.Headlines()
		want := map[bool]string{true: " 4 further changes may affect it too.", false: "; and 9 more."}[isSure]
		if last := headlines[len(headlines)-1].Text; !strings.HasSuffix(last, want) {
			t.Errorf("%q does not end in %q", last, want)
		}
	}
}
