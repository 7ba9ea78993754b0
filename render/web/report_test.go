package web

import (
	"runtime"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"diffpress/content/ecosystem"
	"diffpress/content/tree"
	"diffpress/diff/report"
	"diffpress/diff/signal"
)

// readable returns a page's text outside scripts and styles.
func readable(t *testing.T, page string) string {
	t.Helper()
	document, err := html.Parse(strings.NewReader(page))
	if err != nil {
		t.Fatal(err)
	}
	var text strings.Builder
	for node := range document.Descendants() {
		if node.Type == html.TextNode && node.Parent.Data != "script" && node.Parent.Data != "style" {
			text.WriteString(node.Data)
		}
	}
	return text.String()
}

func TestPageSaysItAllWithoutScripts(t *testing.T) {
	text := readable(t, pageText(t, rendererWith(t, nil), sampleReport(t), PageOptions{Patch: "changes.patch"}))
	expectParts(t, text,
		"demo 1.0.0 → 2.0.0", "demo-2.0.0.tgz", "2.0 kB", strings.Repeat("1", 64),
		"1 minified file", "1 binary file", "1 mode change", "1 line set aside",
		"install-hook", "^1.0.0", "^2.0.0", "Now faster.", "Needed for clusters.",
		"{old → new}/name.txt +0 -0", "The file was renamed; its content is the same.", "<awkward>.txt +6 -0",
		"BOMmarkedCR", "\t  two  spaces  </pre></script><b>&amp;", "zeroU+200Bwidth U+202E bellU+0007", "ok 👩‍🔬", `B\xE4r`, `B\xF6r`,
		"(mode 100644) and is now executable (mode 100755)", "After: a symbolic link to v2", "Before: image/png",
		"Near miss", "Moved to lib/to.js:", "Moved from lib/from.js:", "A close copy of lib/table.js", "entry-15",
		"compared by token", "The patch has them all.")
	if strings.Contains(strings.ToLower(text), "safe") {
		t.Error("the page gives a verdict")
	}
}

func TestPageIsTheSameOnAnyNumberOfCores(t *testing.T) {
	r := rendererWith(t, nil)
	rep := largeReport(t)
	want := pageText(t, r, rep, PageOptions{})
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	if pageText(t, r, rep, PageOptions{}) != want {
		t.Error("the pages differ")
	}
	if plain, _, _ := strings.Cut(want, "<script type=application/gzip"); len(plain) > 500_000 {
		t.Errorf("%d bytes stand before the blocks", len(plain))
	}
}

func TestEachFileHasOneAnchorWithoutScripts(t *testing.T) {
	files := map[string]string{"a.txt": repeated("row # of a file that fills the page\n", 9000), "b.txt": "last\n"}
	page := pageText(t, rendererWith(t, nil), compare(t, nil, files), PageOptions{})
	for name := range files {
		if got := strings.Count(page, " id="+fileAnchor(name)+">"); got != 1 {
			t.Errorf("%d elements have the anchor of %s", got, name)
		}
	}
}

func TestPackageTextCannotTakeASlot(t *testing.T) {
	name := diffsSlot + scriptsSlot + headSlot + "</main>"
	old := demoTree("1.0.0", nil)
	new := demoTree("2.0.0", map[string]string{name: name})
	new.Package.Name = name
	rep := compareTrees(t, old, new, report.Options{Notes: "[x](y '" + name + "')"})
	page := pageText(t, rendererWith(t, nil), rep, PageOptions{Standalone: true, Next: &Link{Title: name, Path: "next.html"}})
	expectParts(t, page, "<div id=diffs><section", "</main><script type=application/gzip id=catalog>", "</footer><script>")
	if got := strings.Count(readable(t, page), name); got < 5 {
		t.Errorf("the name is shown %d times", got)
	}
}

func TestWheelHeadingAndRecord(t *testing.T) {
	wheel := func(version, record string) *tree.Tree {
		return tree.FromMap(
			tree.Release{Package: tree.Package{Ecosystem: ecosystem.PyPI, Name: "demo"}, Version: version, File: "demo-" + version + "-py3-none-any.whl"},
			map[string]string{"empty.py": "", "demo-" + version + ".dist-info/RECORD": record + "demo-" + version + ".dist-info/RECORD,,\n"})
	}
	const right = "empty.py,sha256=47DEQpj8HBSa-_TImW-5JCeuQeRkm5NMpJWZG3hSuFU,0\n"
	text := func(record string, accept ...signal.Acceptance) string {
		rep := compareTrees(t, wheel("1.0", right), wheel("1.1", record), report.Options{Accept: accept})
		return readable(t, pageText(t, rendererWith(t, nil), rep, PageOptions{}))
	}
	expectParts(t, text(right), "demo 1.0__py3-none-any.whl → 1.1__py3-none-any.whl", "all 2 entries match", "No change in dependencies")
	expectParts(t, text("empty.py,sha256=AAAA,0\n", signal.Acceptance{Signal: signal.ChecksumMismatch, Reason: "Patched by us."}),
		"RECORD does not match", "empty.py does not agree", "Accepted: Patched by us.")
}

func TestNewDependencyAndEqualVersions(t *testing.T) {
	r := rendererWith(t, nil)
	files := map[string]string{"a.js": "one();\n"}
	expectParts(t, readable(t, pageText(t, r, compareTrees(t, &tree.Tree{}, demoTree("2.0.0", files), report.Options{}), PageOptions{})), "demo 2.0.0 (new)", "1 file added")
	expectParts(t, readable(t, pageText(t, r, compare(t, files, files), PageOptions{})), "No file differs.")
}

func TestRenameTitle(t *testing.T) {
	for _, c := range [][3]string{
		{"src/a/x.c", "src/b/x.c", "src/{a → b}/x.c"},
		{"a/x.c", "b/x.c", "{a → b}/x.c"},
		{"src/a.c", "src/b.c", "src/{a.c → b.c}"},
		{"d/x/f", "d/f", "d/{x → }/f"},
		{"a.c", "b.c", "a.c → b.c"},
		{"f", "d/f", "f → d/f"},
	} {
		if got := renameTitle(c[0], c[1]); got != c[2] {
			t.Errorf("got %q, want %q", got, c[2])
		}
	}
}

func TestFileAnchorIsStable(t *testing.T) {
	// printf abc | sha256sum
	if got := fileAnchor("abc"); got != "f-ba7816bf8f01" {
		t.Error(got)
	}
}

func TestViewedKeyFollowsContent(t *testing.T) {
	key := func(new string) string {
		return contentKey(compare(t, map[string]string{"a": "one\n"}, map[string]string{"a": new}).Files[0])
	}
	if first, again, other := key("two\n"), key("two\n"), key("three\n"); first != again || first == other {
		t.Errorf("the keys are %s, %s and %s", first, again, other)
	}
}

func TestHeadlineNamesRenames(t *testing.T) {
	files := func(folder, version string) map[string]string {
		return map[string]string{folder + "/a.js": "a();\n", folder + "/b.js": "b();\n", version + ".dist-info/WHEEL": "1\n"}
	}
	rep := compare(t, files("src", "demo-1.0.0"), files("lib", "demo-2.0.0"))
	expectParts(t, readable(t, pageText(t, rendererWith(t, nil), rep, PageOptions{})), "No line changed, plus 2 files renamed", "{src → lib}/a.js")
}
