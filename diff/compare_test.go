package diff

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"diffpress/content/tree"
)

type contents = map[string]string

func compareContents(old, new contents) *Comparison {
	return Compare(tree.FromMap(tree.Release{Version: "1.9"}, old), tree.FromMap(tree.Release{Version: "1.10"}, new))
}

func numberedLines(label string, count int) (text string) {
	for i := range count {
		text += fmt.Sprintln(label, "line", i)
	}
	return text
}

func TestRenames(t *testing.T) {
	a, b := numberedLines("a", 10), numberedLines("b", 10)
	for name, c := range map[string]struct {
		old, new contents
		want     string
	}{
		"by version, however unlike": {contents{"p-1.9.info/R": a}, contents{"p-1.10.info/R": b}, "p-1.9.info/R>p-1.10.info/R 0"},
		"equal, by name first":       {contents{"x/a": a, "x/b": a}, contents{"y/b": a}, "deleted x/a, x/b>y/b 100"},
		"the likest wins": {contents{"p": a + b[:18], "q": a + b}, contents{"r": a + b + "one more\n"},
			"deleted p, q>r 95"},
		"under half alike":       {contents{"p": a}, contents{"q": a[:36] + b}, "deleted p, added q"},
		"line ends do not count": {contents{"p": a}, contents{"q": strings.ReplaceAll(a, "\n", "\r\n")}, "p>q 99"},
		"unrelated empty files":  {contents{"p": ""}, contents{"q": ""}, "deleted p, added q"},
	} {
		var got []string
		for _, change := range compareContents(c.old, c.new).Changes {
			if change.Status == Renamed {
				got = append(got, fmt.Sprintf("%s>%s %d", change.Old.Path, change.New.Path, change.Similarity))
			} else {
				got = append(got, fmt.Sprint(change.Status, " ", change.Path()))
			}
		}
		if strings.Join(got, ", ") != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestManyRenamesWithSharedBoilerplate(t *testing.T) {
	old, new := contents{}, contents{}
	for i := range 1500 {
		text := numberedLines("licence", 8) + numberedLines(fmt.Sprint("own", i), 4)
		old[fmt.Sprint("src/", i)] = text + "one\n"
		new[fmt.Sprint("lib/x", i)] = text + "two\n"
	}
	for _, change := range compareContents(old, new).Changes {
		if change.Status != Renamed || "lib/x"+change.Old.Path[len("src/"):] != change.New.Path {
			t.Fatalf("%s is %s", change.Path(), change.Status)
		}
	}
}

func TestFilesWithoutLinesSayWhy(t *testing.T) {
	old := tree.FromMap(tree.Release{}, contents{"binary": "a\n", "encoding": "\xff\xfea\x00", "large": "a\n"})
	new := tree.FromMap(tree.Release{}, contents{"binary": "a\x00\n", "encoding": "\xfe\xff\x00a", "large": "b\n"})
	new.File("large").Kind = tree.LargeText
	new.File("large").Text = ""
	changes := Compare(old, new).Changes
	if !changes[0].Binary || !strings.Contains(changes[1].NotCompared, "encoding") || !strings.Contains(changes[2].NotCompared, "limit") {
		t.Errorf("got %v, %q and %q", changes[0].Binary, changes[1].NotCompared, changes[2].NotCompared)
	}
	for _, change := range changes {
		if change.Added+change.Deleted != 0 {
			t.Errorf("%s counts lines", change.Path())
		}
	}
}

func TestPairsGoByLikeness(t *testing.T) {
	change := compareContents(
		contents{"a.py": "import copy\nimport builtins\nlimit = compute(width, height)\n"},
		contents{"a.py": "import builtins as _builtins\nprint('unrelated')\nlimit = compute(width, depth)\n"},
	).Changes[0]
	if got, want := change.Pairs(), []Pair{{1, 0}, {2, 2}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestChangedWords(t *testing.T) {
	var words WordDiffer
	for _, c := range [][3]string{
		{"f(a, keep, b)\n", "f(x, keep, y)\n", "a>x b>y"},
		{"a.b = 1\n", "c.d = 1\n", "a.b>c.d"},
		{"  go();\r\n", "    go();\n", ">   \r>"},
		{"ok 👍🏻\n", "ok 👍🏿\n", "👍🏻>👍🏿"},
	} {
		var got []string
		for _, edit := range words.Diff(c[0], c[1]) {
			got = append(got, c[0][edit.Old.Start:edit.Old.End]+">"+c[1][edit.New.Start:edit.New.End])
		}
		if strings.Join(got, " ") != c[2] {
			t.Errorf("%q to %q: got %q, want %q", c[0], c[1], got, c[2])
		}
	}
}
