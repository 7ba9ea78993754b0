package web

import (
	"encoding/xml"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"golang.org/x/net/html"

	"diffpress/content/ecosystem"
	"diffpress/content/tree"
	"diffpress/diff/finding"
	"diffpress/diff/report"
	"diffpress/diff/signal"
	"diffpress/render"
)

// listed makes an entry for "ecosystem:name". Its page is at NAME/TO/index.html.
func listed(name, from, to string, changed, toRead int, signals ...signal.Signal) finding.Pair {
	eco, name, _ := strings.Cut(name, ":")
	return finding.Pair{Page: name + "/" + to + "/index.html", Summary: report.Summary{
		Package: tree.Package{Ecosystem: ecosystem.ID(eco), Name: name},
		From:    tree.Release{Version: from},
		To:      tree.Release{Version: to},
		Lines:   report.Lines{Added: changed - changed/3, Deleted: changed / 3, ToRead: toRead, ToReadByKind: report.Kinds{Code: toRead - toRead/4, Docs: toRead / 4}},
		Counts:  report.FileCounts{Changed: 1 + changed/100},
		Signals: signals,
	}}
}

// mixedIndex has one of everything that an index can show.
func mixedIndex() finding.Run {
	hook := signal.Signal{ID: signal.InstallHook, Level: signal.High, Message: "A new postinstall script runs at install."}
	host := signal.Signal{ID: signal.NewHost, Level: signal.Notice, Message: "Code names a new host."}
	accepted := hook
	accepted.Accepted = "Ours."
	entries := []finding.Pair{
		listed("npm:quay", "1.0.0", "1.1.0", 125583, 12),
		listed("pypi:anchor", "0.9", "1.0", 900, 640, host, host, accepted),
		listed("npm:quay", "1.1.0", "2.0.0", 4000, 80, hook, host),
		listed("cargo:mooring", "", "0.3.1", 300, 300),
		listed("maven:com.example.harbour.a.rather.long.group:and-a-rather-long-artifact-name", "1", "2", 0, 0),
		listed("gem:buoy", "2.0", "2.1", 0, 0),
		listed("npm:tug", "3.0.0", "3.0.0", 0, 0),
	}
	entries[0].To.Facts = &tree.Facts{Published: time.Date(2025, 1, 2, 3, 4, 5, 6, time.UTC)}
	entries[1].To.Facts = &tree.Facts{Published: time.Date(2025, 6, 7, 0, 0, 0, 0, time.UTC)}
	entries[2].Lines.SetAside, entries[2].Counts.Minified, entries[4].Counts.Binary = 960, 2, 1
	entries[0].RepeatedEdits = 4
	entries[0].Advisories = &report.Advisories{Fixed: []report.Advisory{{Advisory: tree.Advisory{ID: "DEMO-1"}}}}
	entries[4].Advisories = &report.Advisories{Remaining: entries[0].Advisories.Fixed}
	entries[5].Failure = &finding.Failure{Cause: "buoy-2.1.gem is cut off", Hint: "download it again"}
	entries[6].Page, entries[6].Failure = "", &finding.Failure{Cause: "the lock file has another hash: " + strings.Repeat("f", 128), HashConflict: true}
	return finding.Run{
		Pairs:   entries,
		Removed: []finding.Removed{{Package: tree.Package{Ecosystem: ecosystem.NPM, Name: "old-rope"}, Version: "1.2.3", Lockfile: "package-lock.json"}},
		Skipped: []finding.Skipped{{Package: tree.Package{Ecosystem: ecosystem.NPM, Name: "fork"}, Reason: "comes from git", Lockfile: "package-lock.json"}},
	}
}

func contentOf(t testing.TB, files map[string]string) *Content {
	t.Helper()
	content, err := rendererWith(t, nil).ReadContent(folderOf(files))
	if err != nil {
		t.Fatal(err)
	}
	return content
}

func folderOf(files map[string]string) fstest.MapFS {
	folder := fstest.MapFS{}
	for name, text := range files {
		folder[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return folder
}

// frontOf returns the site's front and the assets that it loads, by path.
func frontOf(t testing.TB, site Site) map[string]string {
	t.Helper()
	renderer, err := New(nil)
	if err != nil {
		t.Fatal(err)
	}
	files, err := renderer.Front(site)
	if err != nil {
		t.Fatal(err)
	}
	texts := map[string]string{}
	for _, file := range append(files, must(renderer.Assets())...) {
		texts[file.Path] = string(file.Data)
	}
	return texts
}

func expectParts(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in:\n%s", part, text)
		}
	}
}

func TestIndexShowsEveryEntry(t *testing.T) {
	index := frontOf(t, Site{Index: mixedIndex()})[indexPath]
	expectParts(t, index,
		"href=quay/1.1.0/index.html>1.0.0 → 1.1.0<", "9 lines of logic</b> in 125,583 changed", "2025-01-02",
		"Also 960 lines set aside unread, 2 minified files", "Also 1 binary file", "Also 4 repeated edits", "0.3.1 (new)",
		"new-host ×2", "install-hook · accepted", "install-hook · high", ">A new postinstall script runs at install.<",
		"buoy-2.1.gem is cut off", "Hint: download it again", "href=buoy/2.1/index.html>Report from an earlier build",
		"id=index:conflicts", "does not match its hash", "old-rope", "comes from git")
	if n := strings.Count(index, "<h2>quay"); n != 1 {
		t.Errorf("quay has %d headings; its pairs belong under one", n)
	}
	if strings.Contains(index, "No file differs") {
		t.Error("a pair that failed or has only a binary reads as unchanged")
	}
}

func TestIndexTellsPairsWithTheSameVersionsApart(t *testing.T) {
	entries := []finding.Pair{listed("pypi:a", "1", "2", 1, 1), listed("pypi:a", "1", "2", 1, 1), listed("pypi:a", "2", "3", 1, 1)}
	for i, files := range [][2]string{{"a-1.whl", "a-2.whl"}, {"a-1.tar.gz", "a-2.tar.gz"}, {"a-2.whl", "a-3.whl"}} {
		entries[i].From.File, entries[i].To.File = files[0], files[1]
	}
	index := frontOf(t, Site{Index: finding.Run{Pairs: entries}})[indexPath]
	expectParts(t, index, "a-2.whl", "a-2.tar.gz")
	if strings.Contains(index, "a-3.whl") {
		t.Error("it names a file where the versions are enough")
	}
}

func TestFailurePageGivesTheCause(t *testing.T) {
	renderer, err := New(nil)
	if err != nil {
		t.Fatal(err)
	}
	file, err := renderer.Failure(Site{}, mixedIndex().Pairs[5], "gem/buoy/2.0...2.1/index.html", nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	expectParts(t, string(file.Data), "<h1>No report on buoy 2.0 → 2.1</h1>", "buoy-2.1.gem is cut off", "download it again", "href=../../../index.html>See all")
}

func TestFrontKeepsStrangersTextAsText(t *testing.T) {
	const text = "\"'><marquee>&amp;\u202e\x1b"
	entry := listed("npm:"+text, text, text, 1, 1, signal.Signal{ID: signal.Binary, Level: signal.High, Message: "<marquee>"})
	entry.Page = "a/index.html"
	failed := render.FailedEntry(tree.Release{}, tree.Release{Package: entry.Package}, finding.Failure{Cause: text, Hint: text, HashConflict: true}, "")
	files := frontOf(t, Site{Title: "<marquee>", BaseURL: "https://example.org", Index: finding.Run{
		Pairs:   []finding.Pair{entry, failed},
		Skipped: []finding.Skipped{{Package: entry.Package, Version: text, Reason: text, Lockfile: text}},
	}})
	for _, name := range []string{indexPath, notFoundPath, feedPath} {
		for tokens := html.NewTokenizer(strings.NewReader(files[name])); tokens.Next() != html.ErrorToken; {
			if tag, _ := tokens.TagName(); string(tag) == "marquee" {
				t.Errorf("in %s, text became markup", name)
			}
		}
		if strings.ContainsAny(files[name], "\u202e\x1b") {
			t.Errorf("%s holds a control character", name)
		}
	}
}

func TestIndexBarIsFullAndShowsEveryPart(t *testing.T) {
	sizes := []int{0, 1, 7, 5000, 9_000_000}
	for n := 1; n < 5*5*5*5; n++ {
		code := sizes[n%5]
		docs := sizes[n/5%5]
		folded := sizes[n/25%5]
		aside := sizes[n/125]
		lines := report.Lines{Added: code + docs + folded + aside, ToRead: code + docs, SetAside: aside, ToReadByKind: report.Kinds{Code: code, Docs: docs}}
		bar := indexBar(lines)
		end := 0
		for _, part := range bar {
			if part.X != end || part.Width < 15 {
				t.Fatalf("%+v gives %+v, with a gap or a sliver", lines, bar)
			}
			end += part.Width
		}
		if want := min(code, 1) + min(docs, 1) + min(folded, 1) + min(aside, 1); len(bar) != want || end != 1000 {
			t.Fatalf("%+v gives %+v; want %d parts that end at 1000", lines, bar, want)
		}
	}
}

func TestFeedIsDatedByTheRegistry(t *testing.T) {
	var atom atomFeed
	text := frontOf(t, Site{BaseURL: "https://example.org/reviews", Index: mixedIndex()})[feedPath]
	if err := xml.Unmarshal([]byte(text), &atom); err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, entry := range atom.Entries {
		got = append(got, entry.Updated.Format(time.RFC3339Nano)+" "+strings.TrimPrefix(entry.Link.Href, "https://example.org/reviews/"))
	}
	want := []string{"2025-06-07T00:00:00Z anchor/1.0/index.html", "2025-01-02T03:04:05Z quay/1.1.0/index.html"}
	if len(got) != 5 || !slices.Equal(got[:2], want) || got[4] != "1970-01-01T00:00:00Z quay/2.0.0/index.html" {
		t.Errorf("the entries are %q; want the five that did not fail, newest first", got)
	}
	expectParts(t, text, "<updated>2025-06-07T00:00:00Z</updated><author>", "npm:quay 1.1.0 → 2.0.0",
		"4,000 lines changed; 80 to read (60 logic), 960 lines set aside unread, 2 minified files.", "install-hook (high): A new")
}

func TestLongFeedKeepsTheNewestAndTheUndated(t *testing.T) {
	index := manyPairs(feedLength+11, 1)
	for i := range feedLength + 10 {
		index.Pairs[i].To.Facts = &tree.Facts{Published: time.Date(2025, 1, 1+i, 0, 0, 0, 0, time.UTC)}
	}
	text := frontOf(t, Site{BaseURL: "https://example.org/", Index: index})[feedPath]
	expectParts(t, text, "1.10 → 1.11<", "1.110 → 1.111<")
	if n := strings.Count(text, "<entry>"); n != feedLength+1 {
		t.Errorf("the feed has %d entries; want %d", n, feedLength+1)
	}
}

func TestFeedAndMissingPageNeedABaseURL(t *testing.T) {
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(frontOf(t, Site{}))), func(name string) bool { return strings.HasPrefix(name, "assets/") })
	if !slices.Equal(names, []string{indexPath, indexJSONPath}) {
		t.Errorf("the front is %q", names)
	}
}

func manyPairs(pairs, packages int) finding.Run {
	var index finding.Run
	for n := range pairs {
		name := fmt.Sprintf("npm:package-%d", n%packages)
		version := n / packages
		index.Pairs = append(index.Pairs, listed(name, fmt.Sprint("1.", version), fmt.Sprint("1.", version+1), 9000, n*7919%pairs,
			signal.Signal{ID: signal.NewHost, Level: signal.Notice, Message: "Code names a new host."}))
	}
	return index
}

func BenchmarkFront(b *testing.B) {
	renderer, err := New(nil)
	if err != nil {
		b.Fatal(err)
	}
	for _, pairs := range []int{500, 5000} {
		b.Run(fmt.Sprint(pairs), func(b *testing.B) {
			site := Site{BaseURL: "https://example.org/", Index: manyPairs(pairs, pairs/5)}
			for b.Loop() {
				if _, err := renderer.Front(site); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
