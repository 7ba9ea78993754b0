package advisory

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"diffpress/content/cache"
	"diffpress/content/ecosystem"
	"diffpress/content/registry"
	"diffpress/content/tree"
)

var demo = Package{"npm", "demo"}

// about returns an entry with one range for each text such as "introduced=0 fixed=1.2.3".
func about(p Package, ranges ...string) entry {
	e := entry{Package: p}
	for _, text := range ranges {
		s := span{Type: "ECOSYSTEM"}
		for word := range strings.FieldsSeq(text) {
			kind, version, _ := strings.Cut(word, "=")
			var happened event
			_ = json.Unmarshal(encode(map[string]string{kind: version}), &happened)
			s.Events = append(s.Events, happened)
		}
		e.Ranges = append(e.Ranges, s)
	}
	return e
}

func made(id string, ranges ...string) *record {
	return &record{ID: id, Affected: []entry{about(demo, ranges...)}}
}

func encode(value any) []byte {
	data, _ := json.Marshal(value)
	return data
}

func write(t testing.TB, path string, content []byte) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, content, 0o666); err != nil {
		t.Fatal(err)
	}
}

func folderOf(t *testing.T, records ...*record) string {
	dir := t.TempDir()
	for _, r := range records {
		write(t, filepath.Join(dir, r.ID+".json"), encode(r))
	}
	return dir
}

// newClient returns the client of a new build. It has no public service unless the test gives it one.
func newClient(t testing.TB, store *cache.Cache, offline bool) *Client {
	talker := registry.New(registry.Options{Cache: store, Offline: offline, Limits: registry.Limits{Backoff: 1}})
	c := &Client{Registry: talker, Cache: store, Offline: offline}
	t.Cleanup(c.Close)
	t.Cleanup(talker.Close)
	return c
}

func upgrade(t *testing.T, c *Client, from string) *tree.Advisories {
	return c.LookUp(t.Context(), from, Release{demo, "1.9.0", true}, Release{demo, "1.10.0", true})
}

func lookUp(t *testing.T, records ...*record) *tree.Advisories {
	return upgrade(t, newClient(t, cache.New(t.TempDir()), false), folderOf(t, records...))
}

// lists spells a result as "fixed | introduced | remaining".
func lists(a *tree.Advisories) string {
	var parts []string
	for _, list := range [][]tree.Advisory{a.Fixed, a.Introduced, a.Remaining} {
		var ids []string
		for _, each := range list {
			ids = append(ids, each.ID)
		}
		parts = append(parts, strings.Join(ids, " "))
	}
	return strings.Join(parts, "|") + a.Error + a.NotAsked
}

func TestRanges(t *testing.T) {
	of := func(id ecosystem.ID, name string) Package { return PackageOf(tree.Package{Ecosystem: id, Name: name}) }
	python := of(ecosystem.PyPI, "demo")
	module := of(ecosystem.Golang, "code.example/demo")
	for _, c := range []struct {
		p       Package
		events  string
		in, out string
	}{
		{demo, "introduced=0 fixed=1.10.0", "0.0.0-0 1.9.0 1.10.0-rc.1", "1.10.0 2.0.0"},
		{demo, "fixed=3.0.0 introduced=2.0.0 fixed=1.0.0 introduced=0", "0.1.0 2.0.0", "1.0.0 1.5.0 3.0.0"},
		{demo, "introduced=0 fixed=1.0.0 introduced=1.0.0 fixed=2.0.0", "1.0.0", "2.0.0"},
		{demo, "introduced=2.0.0 fixed=3.0.0 introduced=1.0.0 fixed=2.0.0", "1.0.0 2.0.0 2.5.0", "0.9.0 3.0.0"},
		{demo, "introduced=2.0.0 fixed=3.0.0 introduced=1.0.0 last_affected=2.0.0", "2.0.0 2.5.0", "3.0.0"},
		{demo, "fixed=1.0.0 introduced=1.0.0", "", "1.0.0 2.0.0"},
		{demo, "last_affected=1.0.0 introduced=1.0.0", "1.0.0", "0.9.0 1.0.1"},
		{demo, "introduced=0 limit=1.0.0 limit=2.0.0", "1.5.0", "2.0.0"},
		{demo, "introduced=1.0.0 limit=*", "9.0.0", "0.1.0"},
		{python, "introduced=1.0 fixed=1.10.post1", "1.0.0 1.10 1.10+local", "1.0rc1 1.10.post1 1!0.1"},
		{python, "introduced=0 fixed=0.1", "0.dev1 0", "0.1"},
		{module, "introduced=0 fixed=0.0.0-20220906165146-f3363e06e74c", "v0.0.0-20210101000000-aaaaaaaaaaaa", "v0.1.0"},
		{module, "introduced=20.0.0+incompatible fixed=24.0.9+incompatible", "v24.0.7+incompatible", "v24.0.9+incompatible"},
		{of(ecosystem.Cargo, "demo"), "introduced=0.0.0-0 fixed=0.10.0", "0.9.9+build", "0.10.0+build"},
		{of(ecosystem.Gem, "demo"), "introduced=7.0.0.beta1 fixed=7.0.8.1", "7.0.0.rc1 7.0.8", "6.1 7.0.8.1"},
		{of(ecosystem.Maven, "g:a"), "introduced=2.0-beta9 fixed=2.15.0", "2.0-rc1 2.0 2.9.Final", "2.0-alpha1 2.15 2.15.0.1"},
		{Action("team/demo"), "introduced=0 fixed=41", "v40.2.3", "v41.0.0"},
	} {
		for want, versions := range map[verdict]string{affected: c.in, unaffected: c.out} {
			for version := range strings.FieldsSeq(versions) {
				if got := about(c.p, c.events).judge(version); got != want || !c.p.Orders(version) {
					t.Errorf("%v %s: %s has the verdict %d, want %d", c.p, c.events, version, got, want)
				}
			}
		}
	}
}

// Whatever the order of the events, a version is affected just if it lies between a start and its end.
func TestRangesAgreeWithIntervals(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		version := func(n int) string { return "1." + string(encode(n)) + ".0" }
		bounds := rapid.SliceOfDistinct(rapid.IntRange(0, 20), rapid.ID).Draw(t, "bounds")
		slices.Sort(bounds)
		asked := rapid.IntRange(0, 20).Draw(t, "asked")
		var words []string
		want := unaffected
		for i, bound := range bounds {
			words = append(words, []string{"introduced=", "fixed="}[i%2]+version(bound))
			if i%2 == 0 && bound <= asked && (i+1 == len(bounds) || asked < bounds[i+1]) {
				want = affected
			}
		}
		events := strings.Join(rapid.Permutation(words).Draw(t, "events"), " ")
		if got := about(demo, events).judge(version(asked)); got != want {
			t.Fatalf("got %d, want %d", got, want)
		}
	})
}

func TestLists(t *testing.T) {
	withdrawn := made("W", "introduced=0")
	withdrawn.Withdrawn = "2026-01-01T00:00:00Z"
	got := lookUp(t,
		made("A", "introduced=0 fixed=1.9.4", "introduced=2.0.0 fixed=2.0.1"),
		made("B", "introduced=1.10.0 fixed=1.11.0"),
		made("C", "introduced=0 fixed=1.11.0", "introduced=1.11.0 fixed=1.12.0"),
		made("D", "introduced=1.9.1 fixed=1.9.5"),
		&record{ID: "E", Affected: []entry{{Package: demo, Versions: []string{"1.9.0"}}}},
		&record{ID: "F", Affected: []entry{about(Package{"npm", "other"}, "introduced=0"), about(Package{"PyPI", "demo"}, "introduced=0")}},
		withdrawn,
	)
	if lists(got) != "A E|B|C" || got.Notes != nil {
		t.Fatalf("got %s, %q", lists(got), got.Notes)
	}
	fixes := []string{got.Fixed[0].FixedIn, got.Fixed[1].FixedIn, got.Introduced[0].FixedIn, got.Remaining[0].FixedIn}
	if want := []string{"1.9.4", "", "1.11.0", "1.12.0"}; !slices.Equal(fixes, want) {
		t.Errorf("fixed in %q, want %q", fixes, want)
	}
}

func TestSidesAreJudgedUnderTheirOwnNames(t *testing.T) {
	other := Package{"npm", "other"}
	dir := folderOf(t, made("A", "introduced=0"), &record{ID: "B", Affected: []entry{about(other, "introduced=0")}})
	c := newClient(t, cache.New(t.TempDir()), false)
	for want, old := range map[string]Release{"B|A|": {Package: other, Version: "1.0.0"}, "|A|": {}} {
		if got := c.LookUp(t.Context(), dir, old, Release{Package: demo, Version: "1.0.0"}); lists(got) != want || got.Notes != nil {
			t.Errorf("from %v: got %s, %q", old, lists(got), got.Notes)
		}
	}
}

func TestSilenceIsExplained(t *testing.T) {
	commits := made("COMMITS", "introduced=0 fixed=0123abc")
	commits.Affected[0].Ranges[0].Type = "GIT"
	got := lookUp(t, commits, made("ODD", "introduced=0 fixed=next"))
	if want := []string{"The affected versions could not be read for COMMITS, ODD."}; !slices.Equal(got.Notes, want) {
		t.Errorf("got %q", got.Notes)
	}

	c := newClient(t, cache.New(t.TempDir()), false)
	dir := folderOf(t, made("A", "introduced=0"))
	for _, release := range []Release{{Package: demo, Version: "main"}, {Package: Action("a/b"), Version: "v4"}, {Version: "1.0.0"}} {
		if got := c.LookUp(t.Context(), dir, Release{}, release); got.NotAsked == "" {
			t.Errorf("%v: got %+v", release, got)
		}
	}
	got = c.LookUp(t.Context(), dir, Release{Package: demo, Version: "main"}, Release{Package: demo, Version: "1.0.0"})
	if lists(got) != "|A|" || len(got.Notes) != 1 {
		t.Errorf("from a branch: got %+v", got)
	}
	got = c.LookUp(t.Context(), dir, Release{}, Release{Package: Package{"PyPI", "demo"}, Version: "1.0"})
	if got.NotAsked != "the source has no record for any PyPI package" {
		t.Errorf("another ecosystem: got %+v", got)
	}
	got = c.LookUp(t.Context(), t.TempDir(), Release{}, Release{Package: demo, Version: "1.0.0"})
	if !strings.HasSuffix(got.Error, "holds no OSV record in JSON") {
		t.Errorf("an empty folder: got %+v", got)
	}
}

func TestAliasesAreOne(t *testing.T) {
	first, second, third := made("A", "introduced=0 fixed=1.9.1"), made("B", "introduced=0 fixed=1.9.2"), made("C", "introduced=5.0.0")
	first.Aliases = []string{"CVE-1"}
	first.Details = "### Impact\n\nA slow\nmatch.\n\nMore."
	first.References = []reference{
		{"ADVISORY", "javascript:void(0)"}, {"ADVISORY", "https://a.example/other"}, {"WEB", "https://a.example/A"},
		{"FIX", "https://a.example/commit/1"}, {"FIX", "https://a.example/x)(y"},
	}
	first.Affected[0].Database.Informational = "unsound"
	second.Aliases = []string{"CVE-1", "not an id"}
	second.Database.Severity = "HIGH"
	third.Aliases = []string{"B"}
	want := []tree.Advisory{{
		ID: "B", Aliases: []string{"A", "C", "CVE-1"}, Summary: "A slow match.", Severity: tree.High, FixedIn: "1.9.2",
		URL: "https://a.example/A", Details: first.Details, Fixes: []string{"https://a.example/commit/1"},
	}}
	if got := lookUp(t, first, second, third).Fixed; !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
	if got := lookUp(t, first).Fixed[0]; got.Informational != "unsound" {
		t.Errorf("alone: got %+v", got)
	}
}

func TestWhatARecordSays(t *testing.T) {
	const v2 = `{"type": "CVSS_V2", "score": "AV:N/AC:L/Au:N/C:C/I:C/A:C"}`
	const v3 = `{"type": "CVSS_V3", "score": "CVSS:3.1/AV:N/AC:L/PR:N/UI:R/S:C/C:L/I:L/A:N"}`
	const v4 = `{"type": "CVSS_V4", "score": "CVSS:4.0/AV:N/AC:L/AT:N/PR:N/UI:N/VC:H/VI:H/VA:H/SC:N/SI:N/SA:N"}`
	for fields, want := range map[string]tree.Advisory{
		`"severity": [` + v2 + `]`:            {Severity: tree.High},
		`"severity": [` + v2 + `,` + v3 + `]`: {Severity: tree.Moderate},
		`"severity": [` + v3 + `,` + v4 + `]`: {Severity: tree.Critical},

		`"severity": [{"type": "CVSS_V3", "score": "9.8"}]`:                     {},
		`"severity": [` + v4 + `], "database_specific": {"severity": "Medium"}`: {Severity: tree.Moderate},
		`"database_specific": {"severity": 3, "cwe_ids": ["CWE-506"]}`:          {Malware: true},
	} {
		var held holding
		held.add([]byte(`{"id": "A", "affected": [{"package": {"ecosystem": "npm", "name": "demo"}}], `+fields+`}`), demo)
		if len(held.Records) != 1 {
			t.Fatalf("%s: not read", fields)
		}
		got := fault(held.Records).describe(Release{Package: demo}, true)
		if got.Severity != want.Severity || got.Malware != want.Malware {
			t.Errorf("%s: got %+v", fields, got)
		}
	}
}
