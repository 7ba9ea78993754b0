package markdown

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"

	"diffpress/content/ecosystem"
	"diffpress/content/tree"
	"diffpress/diff/finding"
	"diffpress/diff/outline"
	"diffpress/diff/phrase"
	"diffpress/diff/report"
	"diffpress/diff/signal"
	"diffpress/render"
)

// An entry is a pair with its abstract.
type entry struct {
	finding.Pair
	Abstract *Abstract
}

func abstractOf(t *testing.T, name string, old, new map[string]string, accept ...signal.Acceptance) entry {
	t.Helper()
	release := func(version string) tree.Release {
		return tree.Release{Package: tree.Package{Ecosystem: ecosystem.NPM, Name: name}, Version: version}
	}
	before := &tree.Tree{}
	if old != nil {
		before = tree.FromMap(release("1.0.0"), old)
	}
	r, err := report.Build(before, tree.FromMap(release("1.1.0"), new), report.Options{Accept: accept})
	if err != nil {
		t.Fatal(err)
	}
	return entry{render.NewEntry(r, ""), NewAbstract(r)}
}

func markdownOf(t *testing.T, d Summary) string {
	t.Helper()
	var out strings.Builder
	if err := Write(&out, d); err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(out.String(), "\u00a0", " ")
}

func wantInOrder(t *testing.T, got string, wanted ...string) {
	t.Helper()
	rest := got
	for _, want := range wanted {
		var found bool
		_, rest, found = strings.Cut(rest, want)
		if !found {
			t.Fatalf("%q is missing or out of order in:\n%.3000s\n…\n%s", want, got, got[max(0, len(got)-300):])
		}
	}
}

type files = map[string]string

func upgrade(entries ...entry) (s Summary) {
	for _, e := range entries {
		s.Pairs = append(s.Pairs, e.Pair)
		s.Abstracts = append(s.Abstracts, e.Abstract)
	}
	return s
}

// inSight is the lines that a reader sees before unfolding anything.
func inSight(summary string) string {
	var seen strings.Builder
	depth := 0
	for line := range strings.Lines(summary) {
		if depth == 0 && strings.TrimSpace(line) != "" {
			seen.WriteString(line)
		}
		if strings.HasPrefix(line, "<details>") {
			depth++
		} else if line == "</details>\n" {
			depth--
		}
	}
	return seen.String()
}

func wantNone(t *testing.T, got string, unwanted ...string) {
	t.Helper()
	for _, text := range unwanted {
		if strings.Contains(got, text) {
			t.Errorf("%q is in:\n%.3000s", text, got)
		}
	}
}

func wantToFit(t *testing.T, got string) {
	t.Helper()
	if lines := countLines(inSight(got)); len(got) > 65_000 || lines > linesInSight {
		t.Errorf("%d bytes, with %d lines in sight", len(got), lines)
	}
}

func numbered(format string, n int) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format, i*i*7919)
	}
	return text.String()
}

func npm(name string) tree.Package { return tree.Package{Ecosystem: ecosystem.NPM, Name: name} }

func TestOneSmallPairIsAllInSight(t *testing.T) {
	pair := abstractOf(t, "demo",
		files{"package.json": "{\n\"license\": \"MIT\"\n}\n", "a.js": "start()\nold()\n", "CHANGELOG.md": "# Log\n"},
		files{
			"package.json": "{\n\"scripts\": {\"install\": \"echo hi\"},\n\"license\": \"MIT\"\n}\n",
			"a.js":         "start()\nget('https://a.example')\n",
			"CHANGELOG.md": "# Log\n\n## 1.1.0\n\n- Asks [a mirror](https://b.example/1).\n",
		},
		signal.Acceptance{Signal: signal.NewHost, Reason: "Our mirror."})
	pair.Use.OtherFiles = 82
	got := markdownOf(t, upgrade(pair))
	wantInOrder(t, got, "## `npm:demo` 1.0.0 → 1.1.0\n", "**high** `install-hook`", "See the package's `package.json:2`: `\"scripts\"",
		"**Accepted:** Our mirror.", "and 82 other files", "Release notes", "- Asks [a mirror].\n", "Added script `install`: `echo hi`",
		"Changed logic", "@@ a.js:1\n start()\n-old()\n+get('https://a.example')\n", "2 of logic, 1 of data")
	wantNone(t, got, "<details>", "Left out")
}

func TestOnePairHasItsWholeLogicOneClickAway(t *testing.T) {
	code := numbered("step(%d);\n", 300)
	got := markdownOf(t, upgrade(abstractOf(t, "demo", files{"a.js": "old();\n"}, files{"a.js": code})))
	wantToFit(t, got)
	wantInOrder(t, got, "<details>", "-old();\n"+strings.ReplaceAll(code, "step", "+step"))
	if strings.Count(got, "<details>") != 1 {
		t.Errorf("more than one click in:\n%s", got)
	}
}

func TestTooMuchLogicGivesWayToItsDeclarations(t *testing.T) {
	code := "function plan() {\n" + numbered("  step(%d);\n", 500) + "}\n"
	got := markdownOf(t, upgrade(abstractOf(t, "demo", files{"a.js": "\n"}, files{"a.js": "\n" + code})))
	wantInOrder(t, got, "`a.js` (502 lines): `+plan`", "Left out of this summary: 502 lines of logic.")
	wantNone(t, got, "step(")
}

func TestAnUpgradeLeadsWithItsFindings(t *testing.T) {
	calm := abstractOf(t, "calm", files{"a.js": "a\n"}, files{"a.js": "b\n"})
	deep := abstractOf(t, "deep", files{"a.js": "a\n"}, files{"a.js": "c\n"})
	deep.Use = tree.Use{Relation: tree.Transitive, Through: []string{"calm"}}
	loud := abstractOf(t, "loud", nil, files{"a.js": "eval(atob(p))\n"})
	loud.Page = "a (1)/index.html"
	failed := entry{Pair: finding.Pair{Summary: calm.Summary, Failure: &finding.Failure{Cause: "another hash", HashConflict: true}}}
	failed.Package = npm("swapped")
	s := upgrade(calm, deep, loud, failed)
	s.BaseURL = "https://reviews.example/"
	s.Removed = []finding.Removed{{Package: npm("gone"), Version: "2.0.0"}}
	s.Skipped = []finding.Skipped{
		{Package: npm("linked"), Level: signal.High, Reason: "it comes from git", Lockfile: "yarn.lock"},
		{Package: npm("known"), Level: signal.High, Reason: "it has no hash", Review: &report.Review{Status: report.Reviewed}},
	}
	got := markdownOf(t, s)
	wantInOrder(t, inSight(got), "4 packages changed (1 new), 1 package removed, 2 changes not compared. **3 need attention.**",
		"- **hash conflict** · `swapped`", "another hash", "- **unchecked** · `linked`: Not compared: it comes from git. See `yarn.lock`.",
		"- **obfuscation** · [`loud`](https://reviews.example/a%20%281%29/index.html) 1.1.0 (new): ", "See the package's `a.js`",
		"| Package | Version |", "| `swapped` |", "| [`loud`]", "| `calm` |", "1 indirect dependency with no finding", "1 package removed")
	wantNone(t, inSight(got), "| `deep`", "`known`")
	wantInOrder(t, got, "+eval(atob(p))", "- Through `calm`: `deep` 1.0.0 → 1.1.0", "`known`", "**Accepted:** Reviewed", "`gone` 2.0.0")
}

func TestNoPackageChangedOnlyIfNothingIsListed(t *testing.T) {
	const calm = "\nNo package changed.\n"
	if got := markdownOf(t, Summary{}); !strings.HasSuffix(got, calm) {
		t.Errorf("got %q", got)
	}
	for _, run := range []finding.Run{
		{Removed: []finding.Removed{{Package: npm("listed"), Version: "1.0"}}},
		{Skipped: []finding.Skipped{{Package: npm("listed"), Level: signal.Notice, Reason: "its range changed"}}},
	} {
		got := markdownOf(t, Summary{Run: run})
		wantInOrder(t, got, "`listed`")
		wantNone(t, got, calm)
	}
}

func TestEachRowHasANextStep(t *testing.T) {
	searched := func(name, manifest string, importers int) entry {
		pair := abstractOf(t, name, files{"package.json": manifest, "a.js": "a\n"}, files{"package.json": manifest, "a.js": "b\n"})
		pair.Breaks = outline.Counts{Read: true, Searched: true, Importers: importers}
		return pair
	}
	broken := searched("broken", "{}", 1)
	broken.Breaks.Used = 1
	broken.Broken = []finding.Break{{Text: "“f” removed", UsedAt: "“a|b.js:1” and “c.js:2”"}}
	plugIn := searched("plug", "{}", 0)
	plugIn.Offers.PlugIn = "pytest11"
	major := searched("major", "{}", 1)
	major.To.Version = "2.0.0"
	unruly := searched("unruly", "{}", 1)
	unruly.Use.Relation = tree.Direct
	unruly.Breaks.Breaking = 20
	wantInOrder(t, markdownOf(t, upgrade(unruly, major)), "| `unruly` |", "| Read the release notes<br>", "| `major` |")
	got := markdownOf(t, upgrade(broken, searched("tool", `{"bin": {"other": "a.js", "tool": "a.js"}}`, 0), plugIn,
		searched("@types/x", "{}", 0), searched("driver", "{}", 0), major, searched("calm", "{}", 1)))
	wantInOrder(t, inSight(got), "| Fix `a\\x7cb.js:1` |", "| not imported: a command | Run `tool` as usual |",
		"a plug-in | Run your tests |", "| Run your type checker |", "not imported by your code | Run your tests |",
		"| Read the release notes<br>", "| no API break found | Nothing found: run your tests |")
}

func TestACellCountsItsFurtherFindings(t *testing.T) {
	pair := abstractOf(t, "demo", files{"a.js": "a\n"}, files{"a.js": "b\n"})
	pair.Signals = []signal.Signal{{ID: signal.NewHost, Level: signal.Notice}, {ID: signal.License, Level: signal.Notice}}
	got := markdownOf(t, upgrade(pair, abstractOf(t, "other", nil, files{"a.js": "a\n"})))
	wantInOrder(t, inSight(got), ", +1 finding |")
}

func TestAddedAndDroppedDependenciesAreTiedToTheirPackage(t *testing.T) {
	host := abstractOf(t, "host", files{"package.json": `{"dependencies": {"pool": "1", "old": "1"}}`}, files{"package.json": `{
		"dependencies": {"guest": "1"}, "peerDependencies": {"pool": "1"}, "peerDependenciesMeta": {"pool": {"optional": true}}}`})
	host.Breaks = outline.Counts{Read: true}
	s := upgrade(host)
	s.Removed = []finding.Removed{{Package: npm("pool"), Version: "1.0"}, {Package: npm("old"), Version: "1.0"}}
	got := markdownOf(t, s)
	wantInOrder(t, got, "`host` 1.0.0 → 1.1.0: No longer installs `pool`", "Add `pool` if needed<br>Check what it adds", "Dropped by `host`: `pool` 1.0, `old` 1.0")
	wantNone(t, got, "No longer installs `old`")

	wantInOrder(t, markdownOf(t, upgrade(host, abstractOf(t, "guest", nil, files{"a.js": "eval(atob(p))\n"}))), "| See `guest` |")
	got = markdownOf(t, upgrade(host, abstractOf(t, "guest", nil, files{"a.js": "a\n"})))
	wantInOrder(t, got, "| Nothing found in it or what it adds |")
	wantNone(t, got, "No longer installs")
}

func TestIndirectFindingsAreTiedToTheNearestDirectDependency(t *testing.T) {
	direct := func(name string) entry {
		e := abstractOf(t, name, files{"a.js": "a()\n"}, files{"a.js": "b()\n"})
		e.Use.Relation = tree.Direct
		e.Breaks = outline.Counts{Read: true}
		return e
	}
	indirect := func(name, via string, new files) entry {
		e := abstractOf(t, name, files{"a.js": "a()\n", "package.json": "{}"}, new)
		e.Use = tree.Use{Relation: tree.Transitive, Via: via, Runtimes: map[string]string{"Node": "20"}}
		return e
	}
	got := inSight(markdownOf(t, upgrade(direct("calm"), direct("linter"), direct("runner"),
		indirect("loud", "linter", files{"a.js": "a()\neval(atob(p))\n"}),
		indirect("modern", "runner", files{"package.json": `{"engines": {"node": ">=22"}}`}),
		indirect("chatty", "calm", files{"a.js": "require('child_process').exec(c)\n"}))))
	wantInOrder(t, got, "| `linter` |", "**indirect high finding**, +1 finding | See `loud`<br>", "| `loud` |", "<br>via `linter` | Read its `a.js:2`",
		"| `runner` |", "needs Node 22 | Use Node 22 or newer |",
		"| `calm` |", "<br>indirect findings | Run your tests<br>Then see its indirect rows |", "| `chatty` |")
}

func TestAFileThatASignalPointsAtIsShownThoughTheRestIsTooLong(t *testing.T) {
	var long strings.Builder
	for i := range mostLogic + 1 {
		fmt.Fprintf(&long, "step%d(%d)\n", i, i*i)
	}
	got := markdownOf(t, upgrade(abstractOf(t, "demo", files{"a.js": "a()\n"},
		files{"a.js": "a()\nrequire('child_process').exec(c)\n", "b.js": long.String()})))
	wantInOrder(t, got, "**Changed logic that a finding points at**", "+require('child_process')", "401 lines of logic")
	wantNone(t, got, "+step1(")
}

func TestEvidenceHasTheArgumentsOfItsCall(t *testing.T) {
	got := markdownOf(t, upgrade(abstractOf(t, "demo", files{"a.js": "a()\n"}, files{"a.js": "a()\neval(\n  text\n)\nb()\n"})))
	wantInOrder(t, got, "`a.js:2`: `eval( text )`\n")
}

func TestUnexplainedBuildsWithNoSignalAreNoAlarm(t *testing.T) {
	pair := abstractOf(t, "demo", files{"a.js": "a\n"}, files{"a.js": "b\n"})
	pair.Builds.Files = 1
	pair.Builds.Places = 1
	pair.Abstract.BuildOnly = Excerpt{Items: []string{"`var leftover`"}, Total: 1}
	got := markdownOf(t, upgrade(pair, abstractOf(t, "other", nil, files{"a.js": "a\n"})))
	wantNone(t, got, "do not explain", "leftover")
	wantInOrder(t, got, "Left out: 1 change to built files")
}

func TestFailedPairsOfOnePackageHaveTheirVersions(t *testing.T) {
	first := abstractOf(t, "demo", files{"a.js": "a\n"}, files{"a.js": "b\n"})
	first.Failure = &finding.Failure{Cause: "offline"}
	first.Abstract = nil
	second := first
	second.To.Version = "1.2.0"
	wantInOrder(t, markdownOf(t, upgrade(first, second)), "`demo` 1.0.0 → 1.1.0 and `demo` 1.0.0 → 1.2.0: Could not")
}

func TestOneSmallUpgradeInALockFileIsOneClickAway(t *testing.T) {
	s := upgrade(abstractOf(t, "demo", files{"a.js": "old();\n", "CHANGELOG.md": "# Log\n"},
		files{"a.js": numbered("step(%d);\n", 300), "CHANGELOG.md": "# Log\n\n## 1.1.0\n\n- Takes steps.\n"}))
	s.Removed = []finding.Removed{{Package: npm("gone"), Version: "1.0"}}
	got := markdownOf(t, s)
	wantInOrder(t, inSight(got), "<code>demo</code> <code>1.0.0 → 1.1.0</code>: 301 lines of logic changed")
	wantInOrder(t, got, "- Takes steps.", "+step(0);")
	wantNone(t, got, "Left out")
}

func TestMarksBesideTheVersions(t *testing.T) {
	now := time.Date(2025, 3, 1, 12, 0, 0, 0, time.UTC)
	released := func(name, version string, ago time.Duration, scope tree.Scope) entry {
		pair := abstractOf(t, name, files{"a.js": "a\n"}, files{"a.js": "b\n"})
		pair.To.Version = version
		pair.To.Facts = &tree.Facts{Published: now.Add(-ago)}
		pair.Use.Scope = scope
		return pair
	}
	s := upgrade(released("fresh", "2.0.0", 3*time.Hour, tree.Development),
		released("settled", "1.1.0", 49*time.Hour, tree.RunTime), released("back", "0.9.0", 999*time.Hour, ""))
	s.Now = now
	wantInOrder(t, markdownOf(t, s), "| 1.0.0 → 2.0.0<br>major, **3 hours old**, dev |", "| 1.0.0 → 1.1.0 |", "| 1.0.0 → 0.9.0<br>downgrade |")
}

func TestOnlyWhollyLikePackagesShareARow(t *testing.T) {
	const twoActions = "function read() {\n%s}\nfunction erase() {\n%s}\n"
	side := func(name, version, code string) files {
		return files{
			"package.json": fmt.Sprintf("{\n\"name\": \"@tool/%s\",\n\"version\": %q,\n\"os\": [\n%[1]q\n]\n}\n", name, version),
			"a.js":         code, "table.bin": "\x00", name + ".node": "\x7fELF\x00" + name + version,
		}
	}
	sibling := func(name string, edit func(files)) entry {
		new := side(name, "1.1.0", fmt.Sprintf(twoActions, "", "  guard();\n"))
		edit(new)
		return abstractOf(t, "@tool/"+name, side(name, "1.0.0", fmt.Sprintf(twoActions, "", "")), new)
	}
	for name, edit := range map[string]func(files){
		"guard elsewhere": func(f files) { f["a.js"] = fmt.Sprintf(twoActions, "  guard();\n", "") },
		"other binary":    func(f files) { f["table.bin"] = "\x00\x01" },
		"other setting":   func(f files) { f["package.json"] = strings.Replace(f["package.json"], "{", `{"config": 1,`, 1) },
	} {
		t.Run(name, func(t *testing.T) {
			alike := func(files) {}
			got := inSight(markdownOf(t, upgrade(sibling("linux", alike), sibling("mac", alike), sibling("odd", edit), sibling("win", alike))))
			wantInOrder(t, got, "4 packages changed", "| `@tool/*` × 3 |", "| `@tool/odd` |")
		})
	}
}

func TestDataIsShownOrCounted(t *testing.T) {
	pair := abstractOf(t, "zones", files{"blocklist.json": "[1]\n"},
		files{"blocklist.json": "[2]\n", "table.csv": numbered("row,%d\n", 200)})
	wantInOrder(t, markdownOf(t, upgrade(pair)), "Changed data", "-[1]\n+[2]\n", "Left out of this summary: 200 lines of data.")
}

func TestOnlyTheEndsOfACertificateAreShown(t *testing.T) {
	certificate := "# Label: New Root\n-----BEGIN-----\n"
	for i := range 30 {
		certificate += fmt.Sprintf("%x\n", sha256.Sum256([]byte{byte(i)}))
	}
	pair := abstractOf(t, "roots", files{"roots.pem": "# Roots\n"},
		files{"roots.pem": "# Roots\n" + certificate + "-----END-----\n"})
	wantInOrder(t, markdownOf(t, upgrade(pair)), "+# Label: New Root\n", "+… 28 lines of base64\n", "+-----END-----", "Left out of this summary: 28 lines of")
}

func TestLongLinesAreCutOnlyWhereTheyAgree(t *testing.T) {
	code := func(size int, word string) files {
		long := strings.Repeat("é", 400)
		return files{"a.js": fmt.Sprintf("size = %d;\nrow = ['%s', '%s', '%[2]s'];\n", size, long, word)}
	}
	got := markdownOf(t, upgrade(abstractOf(t, "demo", code(1, "refused"), code(2, "granted"))))
	wantInOrder(t, got, "\n-…é", "refused", "é…\n", "\n+…é", "granted", "é…\n")
}

func TestNotesKeepWhatWarnsWhereverItStands(t *testing.T) {
	log := "# Log\n## 1.1.0\n" + numbered("- Mends %d.\n", 150) + "### Breaking changes\n- Drops the callback.\n"
	pair := abstractOf(t, "demo", files{"CHANGELOG.md": "# Log\n"}, files{"CHANGELOG.md": log})
	got := markdownOf(t, upgrade(pair))
	wantInOrder(t, got, "- Mends 0.\n", "…\n### Breaking changes\n- Drops the callback.\n",
		fmt.Sprintf("Left out of this summary: %d lines of release notes", 150-strings.Count(got, "- Mends")))
}

func TestRoomGoesToWholeLogicAndTheRestIsCounted(t *testing.T) {
	var all []entry
	const packages, lines = 30, 100
	for i := range packages {
		name := fmt.Sprintf("long%dx", i)
		all = append(all, abstractOf(t, name, nil, files{"a.js": numbered(name+"('"+strings.Repeat("é", 20)+"', %d);\n", lines)}))
	}
	all = append(all, abstractOf(t, "last", files{"a.js": "a()\n"}, files{"a.js": "theLastLine()\n"}))
	got := markdownOf(t, upgrade(all...))
	wantToFit(t, got)
	missing := 0
	for i := range packages {
		shown := strings.Count(got, fmt.Sprintf("\n+long%dx(", i))
		if shown != 0 && shown != lines {
			t.Errorf("%d of %d lines are shown", shown, lines)
		}
		missing += lines - shown
	}
	wantInOrder(t, got, "+theLastLine()", "Left out of this summary:", " "+phrase.Number(missing)+" lines of logic")
	if len(got) < 55_000 {
		t.Errorf("only %d bytes are used", len(got))
	}
}

func TestThousandsOfChangesFitAScreen(t *testing.T) {
	var all []entry
	pair := abstractOf(t, "ordinary", nil, files{"a.js": "a()\n"})
	for i := range 3000 {
		pair.Package.Name = fmt.Sprint("ordinary", i)
		pair.Use.Relation = []tree.Relation{tree.Direct, tree.Transitive}[i%2]
		pair.Signals = nil
		if i%10 == 0 {
			pair.Signals = []signal.Signal{{ID: signal.NewHost, Level: signal.Notice, Message: fmt.Sprint("Names host ", i, ".")}}
		}
		all = append(all, pair)
	}
	s := upgrade(append(all, abstractOf(t, "last", nil, files{"a.js": "eval(atob(p))\n"}))...)
	s.Removed = []finding.Removed{{Package: npm("gone"), Version: "1.0"}}
	s.Skipped = []finding.Skipped{{Package: npm("linked"), Level: signal.Notice, Reason: "it comes from git"}}
	got := markdownOf(t, s)
	wantToFit(t, got)
	wantInOrder(t, inSight(got), "3,001 packages changed", "**obfuscation** · `last`", "more findings", "| `last` |",
		"more packages", "1,500 indirect dependencies", "Left out of this summary: ")
	wantInOrder(t, got, "**high** `obfuscation`")
}

// ourHTML is all that a summary may hold of it: a fold, whose title has a package's text only as code.
var ourHTML = regexp.MustCompile(`^(</details>|<details><summary>(<code>[^<>]*</code>|</?b>|[^<>@#])*</summary>)\n$`)

// A Markdown parser judges: whatever comes from a package must end up inside code.
func TestKeepsPackageTextInert(t *testing.T) {
	for _, hostile := range []string{
		"@EVIL", "` @EVIL `", "`` @EVIL", "\n```\n@EVIL\n````\n# EVIL", "\r~~~\r@EVIL", "<img src=//x.example/EVIL>", "[EVIL](//x.example)", "a | @EVIL \\| @EVIL",
		"” @EVIL “", "**EVIL#1**", "\\` @EVIL", "</details> www.EVIL.example", "\x1b[2J\u202e\xff@EVIL",
	} {
		value, _ := json.Marshal(hostile)
		manifest := fmt.Sprintf(`{"scripts": {"install": %s}, "license": %[1]s, "bin": {%[1]s: "a"}, "dependencies": {%[1]s: %[1]s}}`, value)
		pair := abstractOf(t, hostile, files{"package.json": `{"license": "MIT"}`},
			files{"package.json": manifest, hostile + ".js": hostile + "\nfetch(u)\n", hostile + ".so": "\x7fELF\x00"})
		pair.To.Version = hostile
		failed := entry{Pair: finding.Pair{Summary: pair.Summary, Failure: &finding.Failure{Cause: hostile}}}
		several := upgrade(pair, failed)
		several.Removed = []finding.Removed{{Package: pair.Package, Version: hostile}}
		several.Skipped = []finding.Skipped{{Package: pair.Package, Reason: hostile}, {Package: pair.Package, Level: signal.High, Reason: hostile, Hint: hostile}}
		for _, d := range []Summary{upgrade(pair), several} {
			source := []byte(markdownOf(t, d))
			if !utf8.Valid(source) || strings.ContainsAny(string(source), "\x1b\r\u202e") || !strings.Contains(string(source), "EVIL") {
				t.Errorf("%q is lost, or has raw controls:\n%s", hostile, source)
			}
			document := goldmark.New(goldmark.WithExtensions(extension.GFM)).Parser().Parse(text.NewReader(source))
			_ = ast.Walk(document, func(node ast.Node, _ bool) (ast.WalkStatus, error) {
				switch node := node.(type) {
				case *ast.CodeSpan, *ast.FencedCodeBlock:
					return ast.WalkSkipChildren, nil
				case *ast.HTMLBlock:
					if html := node.Lines().Value(source); !ourHTML.Match(html) {
						t.Errorf("%q made the HTML %q", hostile, html)
					}
				case *ast.RawHTML:
					if html := string(node.Segments.Value(source)); html != "<br>" {
						t.Errorf("%q made the HTML %q", hostile, html)
					}
				case *ast.Link, *ast.AutoLink, *ast.Image:
					t.Errorf("%q made a %s in:\n%s", hostile, node.Kind(), source)
				case *ast.Text:
					if strings.ContainsAny(string(node.Value(source)), "@#") {
						t.Errorf("%q left %q outside code", hostile, node.Value(source))
					}
				}
				return ast.WalkContinue, nil
			})
		}
	}
}

func TestAbstractSurvivesJSON(t *testing.T) {
	fresh := abstractOf(t, "d\xffmo", files{"a.js": "a\n"}, files{"a.js": "\xff\n", "\xfe.js": "fetch(u)\n", "b.js": "fetch(v);\n"})
	stored, err := json.Marshal([]any{fresh, fresh.Abstract})
	var reread entry
	if err != nil || json.Unmarshal(stored, &[]any{&reread, &reread.Abstract}) != nil {
		t.Fatalf("%v in %s", err, stored)
	}
	if got, want := markdownOf(t, upgrade(reread)), markdownOf(t, upgrade(fresh)); got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}
