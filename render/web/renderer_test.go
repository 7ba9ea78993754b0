package web

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"diffpress/diff/report"
	"diffpress/theme"
)

func TestOverridesReplaceFilesOneByOne(t *testing.T) {
	builtIn := rendererWith(t, nil)
	custom := rendererWith(t, map[string]string{
		"templates/report/findings.html": "\ufeff<p>Ours: {{len .Findings.Listed}}</p>\r\n",
		"css/report/extra.css":           ".extra { color: red }",
		"css/report/extra.css~":          "{{{ an editor's backup",
	})
	text := pageText(t, custom, compare(t, map[string]string{"a.txt": "one\n"}, map[string]string{"a.txt": "two\n"}), PageOptions{Standalone: true})
	expectParts(t, text, "<p>Ours: 0</p>", "id=ledger", ".extra{color:red}", ".masthead")
	if custom.Fingerprint() == builtIn.Fingerprint() || builtIn.Fingerprint() != rendererWith(t, nil).Fingerprint() {
		t.Error("the fingerprint does not follow the theme")
	}
	for _, asset := range must(custom.Assets()) {
		kept := slices.ContainsFunc(must(builtIn.Assets()), func(a Asset) bool { return a.Path == asset.Path })
		if overridden := strings.HasPrefix(asset.Path, "assets/report-") && strings.HasSuffix(asset.Path, ".css"); kept == overridden {
			t.Errorf("%s kept its name: %v", asset.Path, kept)
		}
	}
}

func TestBrokenOverrideNamesItsFileAndLine(t *testing.T) {
	rep := compare(t, nil, map[string]string{"a.txt": "one\n"})
	for _, c := range [][2]string{
		{"templates/shell.html", "<html>\n{{if}}"},
		{"templates/report/ledger.html", "<p>\n{{.NoSuchField}}"},
		{"css/custom.css", "a { color: red }\nb { color: red"},
		{"css/base/colors.css", "a {}\n}"},
		{"css/custom.css", "a {\n color: rgb(1,2,3;\n}"},
		{"css/custom.css", "\na[href {}"},
		{"css/custom.css", "a {\n color: red) }"},
		{"js/report/keys.js", "let a;\nlet = = 1;"},
		{"js/report/main.js", "\nimport { a } from \"./absent.js\";"},
		{"js/report/dom.js", "\nimport { a } from \"./main.js\";"},
		{"js/base/storage.js", "\nexport default 1;"},
	} {
		r, err := New(folderOf(map[string]string{c[0]: c[1]}))
		if err == nil {
			err = r.Report(new(strings.Builder), rep, PageOptions{})
		}
		if err == nil || !strings.Contains(err.Error(), c[0]+":2") {
			t.Errorf("%s: got %v", c[0], err)
		}
	}
}

func TestReportTemplateMustHoldTheDiffs(t *testing.T) {
	r := rendererWith(t, map[string]string{"templates/report/changes.html": "<p>Nothing</p>"})
	if err := r.Report(new(strings.Builder), compare(t, nil, nil), PageOptions{}); err == nil || !strings.Contains(err.Error(), diffsSlot) {
		t.Errorf("got %v", err)
	}
}

func TestThemeWarnings(t *testing.T) {
	for _, c := range [][3]string{
		{"css/custom.css", "a {\n color red; }", `css/custom.css:2: a colon must follow "color"`},
		{"css/custom.css", "a { color: red\n margin: 0 }", `css/custom.css:2: a semicolon is missing before "margin"`},
		{"css/custom.css", "a { --a: red --b: blue }", `css/custom.css:1: a semicolon is missing before "--b"`},
		{"css/custom.css", "a { --url: a:b;\n --a: red\n margin: 0 }", `css/custom.css:3: a semicolon is missing before "margin"`},
		{"css/custom.css", "a {}\ncolor: red;", `css/custom.css:2: "color" stands outside any rule`},
		{"css/custom.css", "a {\n background: url(gone.png) }", "css/custom.css:2: gone.png is not an image"},
		{"css/extra.css", "", "css/extra.css is not used"},
		{"css/reports/extra.css", "", "css/reports/extra.css is not used"},
		{"custom.css", "", "custom.css is not used"},
		{"styles/custom.css", "", "styles/custom.css is not used"},
		{"templates/custom.css", "", "templates/custom.css is not used"},
		{"js/report/extra.js", "", "js/report/extra.js is not used; no script imports it"},
		{"templates/heading.html", "", "did you mean templates/report/heading.html?"},
		{"templates/shell.html", "<main>{{.Body}}</main>", "templates/shell.html lacks {{.Head}}"},
	} {
		got := rendererWith(t, map[string]string{c[0]: c[1]}).Warnings()
		if len(got) != 1 || !strings.Contains(got[0], c[2]) {
			t.Errorf("%s with %q: got %q", c[0], c[1], got)
		}
	}
}

func TestBuiltInThemePassesItsOwnChecks(t *testing.T) {
	if r, err := New(fs.FS(theme.Files)); err != nil || len(r.Warnings()) > 0 {
		t.Errorf("got %v, %q", err, r.Warnings())
	}
}

func TestShellMustHoldTheBody(t *testing.T) {
	for _, text := range []string{"{{.Head}}<main></main>", "{{.Head}}<main></main>{{.Body}}"} {
		_, err := New(folderOf(map[string]string{"templates/shell.html": text}))
		if err == nil || !strings.Contains(err.Error(), "templates/shell.html must hold {{.Body}}") {
			t.Errorf("%s: got %v", text, err)
		}
	}
}

func TestThemeImages(t *testing.T) {
	r := rendererWith(t, map[string]string{
		"images/logo.png": "PNG",
		"css/custom.css":  `a { background: url(../images/logo.png) } b { background: url("images/logo.png") }`,
	})
	page := pageText(t, r, compare(t, nil, nil), PageOptions{Standalone: true})
	if got := strings.Count(page, "url(data:image/png"); got != 2 || len(r.Warnings()) > 0 {
		t.Errorf("the styles hold the image %d times, with the warnings %q", got, r.Warnings())
	}
	files, err := r.Front(Site{})
	if err != nil || !slices.ContainsFunc(files, func(a Asset) bool { return a.Path == "images/logo.png" }) {
		t.Errorf("the image is not published (%v)", err)
	}
}

func TestLinksInNotes(t *testing.T) {
	site := Site{Content: contentOf(t, map[string]string{"policy.md": "# Policy"})}
	const notes = "[a](policy.md#x) [b](/policy.md) [c](policy.html) [d](../../policy.html) [e](/npm/b/) " +
		"[f](report.json) [g](#signals) [h](gone.md) [i](/npm/c/)"
	rep := compareTrees(t, demoTree("1", nil), demoTree("2", nil), report.Options{Notes: notes})
	page := pageText(t, rendererWith(t, nil), rep, PageOptions{Site: site.Masthead(), Root: "../../"})
	expectParts(t, page, "href=../../policy.html#x", "href=../../npm/b/index.html", "href=report.json", "href=#signals")
	if got := strings.Count(page, "href=../../policy.html"); got != 5 { // one is in the navigation bar
		t.Errorf("%d links lead to the policy", got)
	}
	dead := site.CheckNotes(map[string]string{"npm/a/index.html": notes, "npm/b/index.html": ""})
	if got := dead["npm/a/index.html"].Dead; !slices.Equal(got, []string{"gone.md", "/npm/c/"}) {
		t.Errorf("the dead links are %q", got)
	}
}

func TestContentFollowsSymbolicLinks(t *testing.T) {
	folder := t.TempDir()
	elsewhere := t.TempDir()
	if err := os.WriteFile(filepath.Join(elsewhere, "rota.md"), []byte("# Rota"), 0o644); err != nil {
		t.Fatal(err)
	}
	for name, target := range map[string]string{"team": elsewhere, "loop": ".", "gone": "nowhere"} {
		if err := os.Symlink(target, filepath.Join(folder, name)); err != nil {
			t.Fatal(err)
		}
	}
	content, err := rendererWith(t, nil).ReadContent(os.DirFS(folder))
	if err != nil {
		t.Fatal(err)
	}
	site := Site{Content: content}
	if got := site.ContentPaths(); !slices.Equal(got, []string{"team/rota.html"}) {
		t.Errorf("the pages are %q", got)
	}
	expectParts(t, strings.Join(site.Warnings(), "\n"), "gone: this symbolic link", "loop: this symbolic link")
}

func TestTheScriptsCanStandInAPage(t *testing.T) {
	for kind, script := range must(rendererWith(t, nil).scripts()) {
		if text := string(script.Data); strings.Contains(text, "</script") || strings.Contains(text, "<!--") {
			t.Errorf("the %s script cannot stand in a page", kind)
		}
	}
}

func TestMarkupThatIsLeftOpenHasItsLine(t *testing.T) {
	for markup, want := range map[string]string{
		`<a href="{{.Page}}>Home</a>`:            "quote",
		`<a href="x class="y">Home</a>`:          "quote",
		`<a href="x>Home</a> <p class="y">`:      "quote",
		`{{if .Page}}<a href='x>Home</a>{{end}}`: "quote",
		`<!-- for later`:                         "<!--",
		`<script>run()`:                          "<script",
		`<a href="x"`:                            "<a",
	} {
		r := rendererWith(t, map[string]string{"templates/index-pair.html": "<p title=\"It's {{`fine`}}\nhere\">\n" + markup})
		_, err := r.Front(Site{Index: mixedIndex()})
		if want := "theme: templates/index-pair.html:3: this " + want + " is never closed"; err == nil || err.Error() != want {
			t.Errorf("%s: got %v", markup, err)
		}
	}
}

func TestNothingInTheBuiltInTemplatesIsLeftOpen(t *testing.T) {
	files := must((&Renderer{}).readFolders(theme.Files))
	for _, name := range files.under("templates/") {
		if line, what := leftOpen(files[name]); line > 0 {
			t.Errorf("%s:%d: %s", name, line, what)
		}
	}
}
