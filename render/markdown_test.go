package render

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"

	"diffpress/content/ecosystem"
	"diffpress/content/tree"
	"diffpress/diff/report"
	"diffpress/diff/signal"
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
	return DigestOf(r).Entries[0]
}

func only(pair Entry) Digest { return Digest{Index: Index{Entries: []Entry{pair}}} }

func markdownOf(t *testing.T, d Digest) string {
	t.Helper()
	var out strings.Builder
	if err := Markdown(&out, d); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func wantInOrder(t *testing.T, got string, wanted ...string) {
	t.Helper()
	rest := got
	for _, want := range wanted {
		var found bool
		if _, rest, found = strings.Cut(rest, want); !found {
			t.Fatalf("%q is missing or out of order in:\n%.3000s", want, got)
		}
	}
}

func TestMarkdownOfOnePair(t *testing.T) {
	pair := abstractOf(t, "demo",
		map[string]string{"package.json": "{\n\"license\": \"MIT\"\n}\n", "a.js": "start()\nold()\n"},
		map[string]string{"package.json": "{\n\"scripts\": {\"install\": \"echo hi\"},\n\"license\": \"MIT\"\n}\n", "a.js": "start()\nget('https://a.example')\n", "a.png": "\x00"},
		signal.Acceptance{Signal: signal.NewHost, Reason: "Our mirror."})
	want := strings.ReplaceAll(`## 'npm:demo' '1.0.0' → '1.1.0'

3 lines changed in 3 files (+2 −1): **3 to read** (2 logic, 1 data). Files without readable lines: 1 binary.

### Signals

- **high** 'install-hook': A new script runs when the package is installed: install 'echo hi'. See 'package.json:2'.
- notice 'new-host': Code names a new host, which it may contact: 'a.example'. See 'a.js:2'. **Accepted:** Our mirror.

### Metadata

- Added script 'install': 'echo hi'
- Unpacked: 35 B in 2 files → 90 B in 3 files

### First lines to read

'a.js'

'''diff
@@ -2 +2 @@
 start()
-old()
`, "'", "`")
	if got := markdownOf(t, only(pair)); !strings.HasPrefix(got, want) {
		t.Errorf("got:\n%s", got)
	}
}

func TestMarkdownOfAnUpgrade(t *testing.T) {
	quiet := abstractOf(t, "quiet", map[string]string{"a.js": "a\n"}, map[string]string{"a.js": "b\n"})
	loud := abstractOf(t, "loud", nil, map[string]string{"a.js": "eval(atob(p))\n"})
	loud.Page = "a (1)/index.html"
	failed := Entry{Summary: quiet.Summary, Failure: &Failure{Cause: "another hash", HashConflict: true}}
	got := markdownOf(t, Digest{BaseURL: "https://reviews.example/", Index: Index{
		Entries: []Entry{quiet, loud, failed},
		Removed: []Removed{{Package: tree.Package{Ecosystem: ecosystem.NPM, Name: "gone"}, Version: "2.0.0"}},
		Skipped: []Skipped{{Package: tree.Package{Ecosystem: ecosystem.NPM, Name: "linked"}, Reason: "it comes from git"}},
	}})
	wantInOrder(t, got, "1 changed, 1 new, 1 removed, 1 skipped, 1 **not compared**", "1 **high**, 1 notice",
		"does not match its hash", "`another hash`", "| [`npm:loud`](https://reviews.example/a%20%281%29/index.html) | none | `1.1.0` |", "[`npm:quiet`]",
		"`npm:gone 2.0.0`", "`npm:linked`: it comes from git", "`1.1.0` (new)", "`obfuscation`", "<details>", "+eval(atob(p))", "</details>", "No dependency, script")
	wantInOrder(t, markdownOf(t, Digest{}), "No package changed.")
}

func TestMarkdownFitsAComment(t *testing.T) {
	var code strings.Builder
	for i := range 200 {
		fmt.Fprintf(&code, "call%d('%s')\n", i, strings.Repeat("é", 300))
	}
	ordinary := abstractOf(t, "ordinary", nil, map[string]string{"a.js": code.String()})
	wantInOrder(t, markdownOf(t, only(ordinary)), "é…", "188 lines not shown", "Left out here: 188 more lines to read")

	var d Digest
	for range 3000 {
		d.Entries = append(d.Entries, ordinary)
	}
	d.Entries = append(d.Entries, abstractOf(t, "last", nil, map[string]string{"a.js": "eval(atob(p))\n"}))
	got := markdownOf(t, d)
	if len(got) >= 65536 || len(got) < 60000 {
		t.Errorf("%d bytes", len(got))
	}
	rows := strings.Count(got, "\n| `npm:")
	wantInOrder(t, got, "3,001 new", "**high** `obfuscation`", "Left out to fit a comment:** "+Count(3001-rows, "table row"), "3,001 excerpts")
}

func TestMarkdownShowsWhereALongLineDiffers(t *testing.T) {
	bundle := strings.Repeat("var a=1;", 2000)
	pair := abstractOf(t, "demo", map[string]string{"a.min.js": bundle + bundle}, map[string]string{"a.min.js": bundle + "added();" + bundle})
	wantInOrder(t, markdownOf(t, only(pair)), "1 minified", "\n+…", "added();", "…\n")
}

// A Markdown parser judges: whatever comes from a package must end up inside code.
func TestMarkdownKeepsPackageTextInert(t *testing.T) {
	for _, hostile := range []string{
		"@EVIL", "` @EVIL `", "`` @EVIL", "\n```\n@EVIL\n````\n# EVIL", "\r~~~\r@EVIL", "<img src=//x.example/EVIL>", "[EVIL](//x.example)", "a | @EVIL \\| @EVIL",
		"” @EVIL “", "**EVIL#1**", "\\` @EVIL", "</details> www.EVIL.example", "\x1b[2J\u202e\xff@EVIL",
	} {
		value, _ := json.Marshal(hostile)
		manifest := fmt.Sprintf(`{"scripts": {"install": %s}, "license": %[1]s, "bin": {%[1]s: "a"}, "dependencies": {%[1]s: %[1]s}}`, value)
		pair := abstractOf(t, hostile, map[string]string{"package.json": `{"license": "MIT"}`},
			map[string]string{"package.json": manifest, hostile + ".js": hostile + "\nfetch(u)\n", hostile + ".so": "\x7fELF\x00"})
		pair.To.Version = hostile
		failed := Entry{Summary: pair.Summary, Failure: &Failure{Cause: hostile}}
		for _, d := range []Index{
			{Entries: []Entry{pair}},
			{Entries: []Entry{pair, failed}, Removed: []Removed{{Package: pair.Package, Version: hostile}}, Skipped: []Skipped{{Package: pair.Package, Reason: hostile}}},
		} {
			source := []byte(markdownOf(t, Digest{Index: d}))
			if !utf8.Valid(source) || strings.ContainsAny(string(source), "\x1b\r\u202e") || !strings.Contains(string(source), "EVIL") {
				t.Errorf("%q is lost, or has raw controls:\n%s", hostile, source)
			}
			document := goldmark.New(goldmark.WithExtensions(extension.GFM)).Parser().Parse(text.NewReader(source))
			_ = ast.Walk(document, func(node ast.Node, _ bool) (ast.WalkStatus, error) {
				switch node := node.(type) {
				case *ast.CodeSpan, *ast.FencedCodeBlock:
					return ast.WalkSkipChildren, nil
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
	fresh := abstractOf(t, "d\xffmo", map[string]string{"a.js": "a\n"}, map[string]string{"a.js": "\xff\n", "\xfe.js": "fetch(u)\n", "b.js": "fetch(v);\n"})
	stored, err := json.Marshal([]any{fresh, fresh.Abstract})
	var reread Entry
	if err != nil || json.Unmarshal(stored, &[]any{&reread, &reread.Abstract}) != nil {
		t.Fatalf("%v in %s", err, stored)
	}
	if got, want := markdownOf(t, only(reread)), markdownOf(t, only(fresh)); got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}
