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
	"diffpress/diff/phrase"
	"diffpress/diff/report"
	"diffpress/diff/signal"
	"diffpress/render"
)

func abstractOf(t *testing.T, name string, old, new map[string]string, accept ...signal.Acceptance) Entry {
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
	return Entry{render.NewEntry(r, ""), NewAbstract(r)}
}

func markdownOf(t *testing.T, d Summary) string {
	t.Helper()
	var out strings.Builder
	if err := Write(&out, d); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func wantInOrder(t *testing.T, got string, wanted ...string) {
	t.Helper()
	rest := got
	for _, want := range wanted {
		var found bool
		_, rest, found = strings.Cut(rest, want)
		if !found {
			t.Fatalf("%q is missing or out of order in:\n%.3000s", want, got)
		}
	}
}

type files = map[string]string

func upgrade(entries ...Entry) (s Summary) {
	for _, e := range entries {
		s.Pairs = append(s.Pairs, e.Pair)
		s.Abstracts = append(s.Abstracts, e.Abstract)
	}
	return s
}

// inSight is what a reader sees before unfolding anything.
func inSight(summary string) string {
	before, _, _ := strings.Cut(summary, "<details>")
	return before
}

func TestMarkdownOfOnePair(t *testing.T) {
	pair := abstractOf(t, "demo",
		files{"package.json": "{\n\"license\": \"MIT\"\n}\n", "a.js": "start()\nold()\n", "CHANGELOG.md": "# Log\n"},
		files{
			"package.json": "{\n\"scripts\": {\"install\": \"echo hi\"},\n\"license\": \"MIT\"\n}\n",
			"a.js":         "start()\nget('https://a.example')\n",
			"CHANGELOG.md": "# Log\n\n## 1.1.0\n\n- Asks [a mirror](https://b.example/1).\n",
		},
		signal.Acceptance{Signal: signal.NewHost, Reason: "Our mirror."})
	got := markdownOf(t, upgrade(pair))
	wantInOrder(t, got, "## `npm:demo` `1.0.0` → `1.1.0`\n", "**2 logic**, 1 data",
		"### Findings", "**high** `install-hook`", "See `package.json:2`: `\"scripts\"", "**Accepted:** Our mirror.",
		"### Changelog", "- Asks [a mirror].\n", "Added script `install`: `echo hi`",
		"### Logic", "@@ a.js:2\n start()\n-old()\n+get('https://a.example')\n")
	if inSight(got) != got {
		t.Errorf("something is collapsed in:\n%s", got)
	}
}

func TestMarkdownOfAnUpgrade(t *testing.T) {
	quiet := abstractOf(t, "quiet", files{"a.js": "a\n"}, files{"a.js": "b\n"})
	loud := abstractOf(t, "loud", nil, files{"a.js": "eval(atob(p))\n"})
	loud.Page = "a (1)/index.html"
	d := upgrade(quiet, loud, Entry{Pair: finding.Pair{Summary: quiet.Summary, Failure: &finding.Failure{Cause: "another hash", HashConflict: true}}})
	d.BaseURL = "https://reviews.example/"
	d.Removed = []finding.Removed{{Package: tree.Package{Ecosystem: ecosystem.NPM, Name: "gone"}, Version: "2.0.0"}}
	d.Skipped = []finding.Skipped{{Package: tree.Package{Ecosystem: ecosystem.NPM, Name: "linked"}, Reason: "it comes from git"}}
	got := markdownOf(t, d)
	wantInOrder(t, inSight(got), "1 changed, 1 new, 1 removed, 1 **skipped**, 1 **not compared**", "1 **high**",
		"| Package | Step | Logic | Findings |\n", "hash conflict",
		"| [`loud`](https://reviews.example/a%20%281%29/index.html) | `1.1.0` (new) | 1 | **obfuscation**", "[`quiet`]")
	wantInOrder(t, got, "`linked`: it comes from git", "another hash", "`obfuscation`", "+eval(atob(p))", "`gone 2.0.0`")
	wantInOrder(t, markdownOf(t, Summary{}), "No package changed.")
}

func TestMarkdownTellsUseAndAge(t *testing.T) {
	now := time.Date(2025, 3, 1, 12, 0, 0, 0, time.UTC)
	released := func(name string, ago time.Duration, use tree.Use) Entry {
		pair := abstractOf(t, name, files{"a.js": "a\n"}, files{"a.js": name + "\n"})
		pair.To.Facts = &tree.Facts{Published: now.Add(-ago)}
		pair.Use = use
		return pair
	}
	d := upgrade(released("fresh", 3*time.Hour, tree.Use{Relation: tree.Direct, Scope: tree.Development}),
		released("settled", 240*time.Hour, tree.Use{Relation: tree.Transitive, Through: []string{"a", "b"}}))
	d.Now = now
	wantInOrder(t, inSight(markdownOf(t, d)), "| Use | Age |", "| direct, dev | **3 hours** |", "| through `a` +1 | 10 days |")
}

func TestMarkdownGivesLikePackagesOneRow(t *testing.T) {
	platform := func(name, code string) Entry {
		return abstractOf(t, "@tool/"+name, files{"a.js": "old()\n"}, files{"a.js": code})
	}
	got := inSight(markdownOf(t, upgrade(
		platform("linux", "run()\n"), platform("mac", "run()\n"), platform("odd", "ruin()\n"), platform("win", "run()\n"))))
	wantInOrder(t, got, "4 changed", "| `@tool/*` × 3 |", "| `@tool/odd` |")
	if rows := strings.Count(got, "\n| `"); rows != 2 {
		t.Errorf("%d rows in:\n%s", rows, got)
	}
}

func TestMarkdownSaysWhetherANewDependencyIsCompared(t *testing.T) {
	parent := abstractOf(t, "parent", files{"package.json": "{}"},
		files{"package.json": `{"dependencies": {"here": "1", "there": "1"}}`})
	got := markdownOf(t, upgrade(parent, abstractOf(t, "here", nil, files{"a.js": "a\n"})))
	wantInOrder(t, got, "`here`: `1` (in the table too)", "`there`: `1` (not compared here)")
}

func TestMarkdownShowsDataWhereThereIsNoLogic(t *testing.T) {
	pair := abstractOf(t, "zones", files{"zones.csv": "Paris,1\n", ".github/ci.yml": "a: 1\n"},
		files{"zones.csv": "Paris,2\n", ".github/ci.yml": "a: 2\n"})
	got := markdownOf(t, upgrade(pair))
	wantInOrder(t, got, "### Data", "+Paris,2\n")
	if strings.Contains(got, "a: 2") {
		t.Errorf("a tool's settings took room in:\n%s", got)
	}
}

func TestMarkdownShowsTheEndsOfACertificate(t *testing.T) {
	certificate := "# Label: New Root\n-----BEGIN-----\n"
	for i := range 30 {
		certificate += fmt.Sprintf("%x\n", sha256.Sum256([]byte{byte(i)}))
	}
	pair := abstractOf(t, "roots", files{"roots.pem": "# Roots\n"},
		files{"roots.pem": "# Roots\n" + certificate + "-----END-----\n"})
	wantInOrder(t, markdownOf(t, upgrade(pair)), "+# Label: New Root\n", "+… 28 lines\n", "+-----END-----")
}

func TestMarkdownSamplesWhatIsNewFirst(t *testing.T) {
	var gone strings.Builder
	for i := range 200 {
		fmt.Fprintf(&gone, "step%d();\n", i)
	}
	pair := abstractOf(t, "demo", files{"a.js": gone.String() + "one();\ntwo();\nthree();\n"},
		files{"a.js": "one();\ntwo();\nthree();\nadded();\n"})
	wantInOrder(t, markdownOf(t, upgrade(pair)), "+added();", "-step0();", "-… 197 lines", "_Left out: 197 more lines._")
}

func long(t *testing.T, name string) Entry {
	var code strings.Builder
	for i := range 200 {
		fmt.Fprintf(&code, "%s%d('%s')\n", name, i, strings.Repeat("é", 300))
	}
	return abstractOf(t, name, nil, files{"a.js": code.String()})
}

func TestMarkdownSharesItsRoom(t *testing.T) {
	var all []Entry
	for i := range 19 {
		all = append(all, long(t, fmt.Sprintf("long%dx", i)))
	}
	all = append(all, abstractOf(t, "last", files{"a.js": "a()\n"}, files{"a.js": "theLastLine()\n"}))
	got := markdownOf(t, upgrade(all...))
	wantInOrder(t, got, "+long0x0(", "é…", "_Left out: ", "+long18x0(", "+theLastLine()", "**Left out to fit a comment:** ")
	if len(got) >= 65536 || len(got) < 60000 {
		t.Errorf("%d bytes", len(got))
	}
}

func TestMarkdownKeepsAlarmsAmongTooManyRows(t *testing.T) {
	var all []Entry
	pair := abstractOf(t, "ordinary", nil, files{"a.js": "a()\n"})
	for i := range 3000 {
		pair.Package.Name = fmt.Sprint("ordinary", i)
		all = append(all, pair)
	}
	all = append(all, abstractOf(t, "last", nil, files{"a.js": "eval(atob(p))\n"}))
	got := markdownOf(t, upgrade(all...))
	wantInOrder(t, got, "3,001 new", "| `last` |", "**high** `obfuscation`",
		"Left out to fit a comment:** "+phrase.Count(3001-strings.Count(got, "\n| `"), "table row"))
	if len(got) >= 65536 {
		t.Errorf("%d bytes", len(got))
	}
}

func TestMarkdownShowsWhereALongLineDiffers(t *testing.T) {
	bundle := strings.Repeat("var a=1;", 2000)
	pair := abstractOf(t, "demo", files{"a.min.js": bundle + bundle}, files{"a.min.js": bundle + "added();" + bundle})
	wantInOrder(t, markdownOf(t, upgrade(pair)), "1 minified", "\n+…", "added();", "…\n")
}

// ourHTML is all that a summary may hold of it: a fold, whose title has a package's text only as code.
var ourHTML = regexp.MustCompile(`^(</details>|<details><summary>(<code>[^<>]*</code>|</?b>|[^<>@#])*</summary>)\n$`)

// A Markdown parser judges: whatever comes from a package must end up inside code.
func TestMarkdownKeepsPackageTextInert(t *testing.T) {
	for _, hostile := range []string{
		"@EVIL", "` @EVIL `", "`` @EVIL", "\n```\n@EVIL\n````\n# EVIL", "\r~~~\r@EVIL", "<img src=//x.example/EVIL>", "[EVIL](//x.example)", "a | @EVIL \\| @EVIL",
		"” @EVIL “", "**EVIL#1**", "\\` @EVIL", "</details> www.EVIL.example", "\x1b[2J\u202e\xff@EVIL",
	} {
		value, _ := json.Marshal(hostile)
		manifest := fmt.Sprintf(`{"scripts": {"install": %s}, "license": %[1]s, "bin": {%[1]s: "a"}, "dependencies": {%[1]s: %[1]s}}`, value)
		pair := abstractOf(t, hostile, files{"package.json": `{"license": "MIT"}`},
			files{"package.json": manifest, hostile + ".js": hostile + "\nfetch(u)\n", hostile + ".so": "\x7fELF\x00"})
		pair.To.Version = hostile
		failed := Entry{Pair: finding.Pair{Summary: pair.Summary, Failure: &finding.Failure{Cause: hostile}}}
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
				case *ast.Link, *ast.AutoLink, *ast.Image, *ast.RawHTML:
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
	var reread Entry
	if err != nil || json.Unmarshal(stored, &[]any{&reread, &reread.Abstract}) != nil {
		t.Fatalf("%v in %s", err, stored)
	}
	if got, want := markdownOf(t, upgrade(reread)), markdownOf(t, upgrade(fresh)); got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}
