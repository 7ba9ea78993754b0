package notes

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"diffpress/content/ecosystem"
	"diffpress/content/tree"
	"diffpress/diff"
)

type files = map[string]string

func compare(eco ecosystem.ID, from, to string, old, new files) *diff.Comparison {
	side := func(version string, contents files) *tree.Tree {
		return tree.FromMap(tree.Release{Package: tree.Package{Ecosystem: eco, Name: "demo"}, Version: version}, contents)
	}
	return diff.Compare(side(from, old), side(to, new))
}

func textOf(log *Changelog) string {
	if log == nil {
		return ""
	}
	return log.Text
}

func TestWhatAChangelogGained(t *testing.T) {
	const earlier = "## 1.0.0\n\n- First.\n"
	for _, c := range []struct{ old, new, want string }{
		{"## Unreleased\n\n- Fast.\n\n" + earlier, "## [1.0.1] - 2026-01-02\n\n- Fast.\n\n" + earlier,
			"## [1.0.1] - 2026-01-02\n\n- Fast."},
		{"## Unreleased\n\n- Nothing yet.\n\n## 1.0.0\n\n- Frist.\n", "## 1.0.1\n\n- Fast.\n\n" + earlier, "## 1.0.1\n\n- Fast."},
		{"## Unreleased\n\n- Nothing yet.\n\n" + earlier, "## Unreleased\n\n- Fast.\n\n" + earlier, "- Fast."},
		{"Version 1.0.1 (to come)\n-----\n\nFast.\n\nVersion 1.0.0\n-----\n", "Version 1.0.1\n-----\n\nFast.\n\nVersion 1.0.0\n-----\n",
			"Version 1.0.1\n-----\n\nFast."},
		{"v1.0.0:\n  First.\n", "v1.0.1:\n  Fast.\n", "v1.0.1:\n  Fast."},
		{earlier + "\n## Next\n\n- Fast.\n", earlier + "\n## 1.0.1\n\n- Fast.\n", "## 1.0.1\n\n- Fast."},
		{earlier, "## [1.0.0]\n\n- First!\n", ""},
		{earlier, "## 1.0.1\n\n- Fast.\n\n## 1.0.0\n\n  - The first.\n", "## 1.0.1\n\n- Fast."},
		{"## v1.0.0\n\n- First, [#1].\n\n## v0.9.0\n", "## 1.0.1\n\n- Fast.\n\n## 1.0.0\n\n- First, [#1].\n\n[#1]: https://a.example/1\n\n## 0.9.0\n",
			"## 1.0.1\n\n- Fast."},
		// One that is shipped for the first time is cut at the old version.
		{"", "Version 1.0.1\n---\n\n- 1.0.0 was slow.\n\nVersion 1.0.0\n---\n\n- First.\n", "Version 1.0.1\n---\n\n- 1.0.0 was slow."},
		// Links keep their targets, wherever those stand, and other releases' targets are left out.
		{earlier + "\n[@Ada]: https://a.example/ada\n[Unreleased]: https://a.example/1.0.0...\n",
			"## [1.0.1]\n\n- Fast, by [@ada].\n\n" + earlier + "\n[@Ada]: https://a.example/ada\n" +
				"[Unreleased]: https://a.example/1.0.1...\n[1.0.1]: https://a.example/1.0.1\n",
			"## [1.0.1]\n\n- Fast, by [@ada].\n\n[@Ada]: https://a.example/ada\n[1.0.1]: https://a.example/1.0.1"},
		{earlier, "## 1.0.1\n\n[Security]: upgrade-now\n\n" + earlier, "## 1.0.1\n\n[Security]: upgrade-now"},
	} {
		for _, save := range []*strings.Replacer{strings.NewReplacer(), strings.NewReplacer("\n", "\r\n")} {
			old := files{"CHANGES.md": save.Replace(c.old)}
			if c.old == "" {
				old = files{"index.js": ""}
			}
			new := files{"CHANGES.md": save.Replace(c.new), "test/NEWS": "A fixture.\n"}
			if log, _ := Find(compare(ecosystem.NPM, "1.0.0", "1.0.1", old, new), nil); textOf(log) != c.want {
				t.Errorf("%q: got %q, want %q", c.new, textOf(log), c.want)
			}
		}
	}
}

func TestADowngradeGainsNoNotes(t *testing.T) {
	older := files{"CHANGES.md": "## 1.0.0\n\n- A fix that both have.\n"}
	newer := files{"CHANGES.md": "## 1.0.1\n\n- Fast.\n\n## 1.0.0\n\n- A fix.\n"}
	if log, _ := Find(compare(ecosystem.NPM, "1.0.1", "1.0.0", newer, older), nil); log != nil {
		t.Errorf("got %q", log.Text)
	}
}

func TestTheNearestChangelogIsShownAndALongOneCut(t *testing.T) {
	new := files{"lib/HISTORY.md": "Further from the root.\n", "NEWS": "\n" + strings.Repeat("a\n", mostLines+6)}
	log, _ := Find(compare(ecosystem.NPM, "", "1.0.0", nil, new), nil)
	if log.Path != "NEWS" || log.From != FromPackage || log.Markdown || log.Omitted != 7 {
		t.Errorf("got %s, from %s, with %d lines omitted", log.Path, log.From, log.Omitted)
	}
}

func wheels(old, new string) *diff.Comparison {
	metadata := func(version, description string) files {
		head := "Metadata-Version: 2.1\nName: demo\nVersion: " + version + "\nDescription-Content-Type: text/markdown\n"
		return files{"demo-" + version + ".dist-info/METADATA": head + "\n# demo\n\nA library.\n\n" + description + "## License\n\n- MIT\n"}
	}
	return compare(ecosystem.PyPI, "1.0", "1.2", metadata("1.0", old), metadata("1.2", new))
}

func TestAWheelsDescription(t *testing.T) {
	const first, second = "### 1.0\n\n- First.\n\n", "### 1.2.0\n\n- Fast.\n\n"
	const latest = "## Release Information\n\n### Fixed\n\n- "
	for _, c := range []struct {
		old, new, want string
		partial        bool
	}{
		{"## History\n\n" + first, "## History\n\n" + second + first, "### 1.2.0\n\n- Fast.", false},
		{first, second, "### 1.2.0\n\n- Fast.", true},
		{first, "## Coming from 0.9\n\n" + second, "### 1.2.0\n\n- Fast.", true},
		{latest + "First.\n\n", latest + "Fast.\n\n", latest + "Fast.", true},
		{latest + "Stale.\n\n", "New words.\n\n" + latest + "Stale.\n\n", "", false},
		{"## Changelog\n\nSee the site.\n\n", "## Changelog\n\nSee our site.\n\n", "", false},
		{"## Changelog\n\n" + first, "## Changelog\n\n" + first + "- Forgotten.\n\n", "", false},
	} {
		log, _ := Find(wheels(c.old, c.new), nil)
		if textOf(log) != c.want || log != nil && (log.Partial != c.partial || !log.Markdown || log.From != FromPackage) {
			t.Errorf("%q: got %+v", c.new, log)
		}
	}
}

// A madeHistory remembers what it was asked for beyond the new commit.
type madeHistory struct {
	directory string
	old, new  files
	failure   error
	asked     string
}

func commitOf(contents files) *tree.Commit {
	commit := &tree.Commit{Blobs: map[string]tree.Blob{}}
	for name := range contents {
		commit.Blobs[name] = tree.Blob{ID: name}
	}
	commit.Read = func([]string) (map[string]string, error) { return contents, nil }
	return commit
}

func (h *madeHistory) Directory() string          { return h.directory }
func (h *madeHistory) New() (*tree.Commit, error) { return commitOf(h.new), nil }

func (h *madeHistory) Old() (*tree.Commit, error) {
	h.asked += "old"
	return commitOf(h.old), h.failure
}

func (h *madeHistory) Subjects() ([]string, error) {
	h.asked += "subjects"
	return []string{"Release", "Be quick"}, h.failure
}

func TestARepository(t *testing.T) {
	const log = "# 2.0.0\n\n- Not yet.\n\n## <small>1.10.0 (2026-01-02)</small>\n\n### Node 16.0 is dropped\n\n- Fast.\n\n" +
		"```sh\n# 0.1.0\n```\n\n## 1.10.0-rc.1\n\n- Try.\n\n## 1.9.0\n\n- First.\n"
	shown := log[strings.Index(log, "## <small>"):strings.Index(log, "\n\n## 1.9.0")]
	const commits = "commits :0\n- Release\n- Be quick"
	const loose = "## Unreleased\n\n- Fast.\n"
	for name, c := range map[string]struct {
		history     madeHistory
		want, asked string
	}{
		"by its headings": {madeHistory{new: files{"CHANGELOG.md": log}}, "repository CHANGELOG.md:5\n" + shown, ""},
		"among the documents": {madeHistory{new: files{"CHANGELOG.rst": "See the docs.\n", "doc/en/release-notes.md": log}},
			"repository doc/en/release-notes.md:5\n" + shown, ""},
		"the package's own first": {madeHistory{directory: "all/demo", new: files{"NEWS": "1.10.0\n\nAll.", "all/demo/CHANGES.md": log}},
			"repository all/demo/CHANGES.md:5\n" + shown, ""},
		"one above it": {madeHistory{directory: "all/demo", new: files{"NEWS": "1.10.0\n\nAll."}},
			"repository NEWS:1\n1.10.0\n\nAll.", ""},
		"never a neighbour's":   {madeHistory{directory: "all/demo", new: files{"all/other/CHANGELOG.md": log}}, commits, "subjects"},
		"one that was given up": {madeHistory{new: files{"CHANGELOG.md": "## 1.0\n\n- First.\n"}}, commits, "subjects"},
		"a heading alone":       {madeHistory{new: files{"CHANGELOG.md": "## 1.10.0\n\n## 1.9.0\n\n- First.\n"}}, commits, "subjects"},
		"a file for each release": {madeHistory{new: files{
			"docs/releases/1.9.0.txt": "First.", "docs/releases/1.9.1.txt": "Small.", "docs/releases/v1.10.0-notes.txt": "Fast.",
		}}, "repository docs/releases/v1.10.0-notes.txt:1\nFast.\n\nSmall.", ""},
		"entries under no version": {madeHistory{old: files{"NEWS": loose}, new: files{"NEWS": loose + "- Faster.\n"}},
			"repository NEWS:4\n- Faster.", "old"},
		"and those stale": {madeHistory{old: files{"NEWS": loose}, new: files{"NEWS": loose}}, commits, "oldsubjects"},
	} {
		got, err := Find(compare(ecosystem.NPM, "1.9.0", "1.10.0", files{"a.js": "1"}, files{"a.js": "2"}), &c.history)
		if err != nil || got == nil {
			t.Fatalf("%s: got %v, %v", name, got, err)
		}
		if told := fmt.Sprintf("%s %s:%d\n%s", got.From, got.Path, got.Line, got.Text); told != c.want || c.history.asked != c.asked {
			t.Errorf("%s: asked for %q, and got\n%s", name, c.history.asked, told)
		}
	}
}

func TestTheLatestEntryGivesWayToAWholeChangelogOnly(t *testing.T) {
	pair := wheels("### 1.0\n\n- First.\n\n", "### 1.2\n\n- Fast.\n\n")
	if log, _ := Find(pair, &madeHistory{new: files{"NEWS": "1.2\n\nFast.\n\n1.1\n\nSmall.\n"}}); log.From != FromRepository {
		t.Errorf("got %+v", log)
	}
	if log, _ := Find(pair, &madeHistory{}); log.From != FromPackage {
		t.Errorf("got %+v", log)
	}
}

func TestAHistoryThatCannotBeReadIsTold(t *testing.T) {
	history := &madeHistory{failure: errors.New("the server is down")}
	if log, err := Find(wheels("", ""), history); log != nil || err != history.failure {
		t.Errorf("got %+v, %v", log, err)
	}
}
