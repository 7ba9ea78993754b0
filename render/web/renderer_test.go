package web

import (
	"slices"
	"strings"
	"testing"
)

func TestOverridesReplaceFilesOneByOne(t *testing.T) {
	builtIn := rendererWith(t, nil)
	custom := rendererWith(t, map[string]string{
		"templates/report/signals.html": "\ufeff<p>Ours: {{len .Signals}}</p>\r\n",
		"css/report/extra.css":          ".extra { color: red }",
		"css/report/extra.css~":         "{{{ an editor's backup",
	})
	text := pageText(t, custom, compare(t, map[string]string{"a.txt": "one\n"}, map[string]string{"a.txt": "two\n"}), PageOptions{Standalone: true})
	expectParts(t, text, "<p>Ours: 0</p>", "id=ledger", ".extra{color:red}", ".masthead")
	if custom.Fingerprint() == builtIn.Fingerprint() || builtIn.Fingerprint() != rendererWith(t, nil).Fingerprint() {
		t.Error("the fingerprint does not follow the theme")
	}
	for _, asset := range custom.Assets() {
		kept := slices.ContainsFunc(builtIn.Assets(), func(a Asset) bool { return a.Path == asset.Path })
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
