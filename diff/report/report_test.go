package report

import (
	"slices"
	"strings"
	"testing"

	"diffpress/content/tree"
	"diffpress/diff"
)

func build(t *testing.T, old, new map[string]string, options Options) *Report {
	t.Helper()
	r, err := Build(tree.FromMap(tree.Release{}, old), tree.FromMap(tree.Release{}, new), options)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestLinesToReadAreCountedAndOrdered(t *testing.T) {
	r := build(t,
		map[string]string{"gone.js": "first();\ngone();\n", "space.js": "a();\n", "z.js": "start();\n"},
		map[string]string{
			"README.md": "Words.\n", "b.test.js": "// A test's comment.\n", "c.py": "\"\"\"Only\nwords.\"\"\"\n", "dist/d.js": "built();\n",
			"e.min.js": strings.Repeat("m();", 300), "logo.png": "\x00", "space.js": "  a();\n",
			"z.js": "start();\n// Why.\n/* Quietly. */ stop();\nrun(`\n// first step\n`);\n",
		}, Options{})

	want := Lines{Added: 12, Deleted: 3, ToRead: 12, SetAside: 1, ToReadByKind: Kinds{Code: 7, Comments: 3, Tests: 1, Docs: 1}}
	want.CodeByKind.Logic = 7
	if r.Lines != want {
		t.Errorf("got %+v, want %+v", r.Lines, want)
	}
	if want := (FileCounts{Changed: 9, Added: 6, Deleted: 1, Binary: 1, Minified: 1}); r.Counts != want {
		t.Errorf("got %+v, want %+v", r.Counts, want)
	}
	var order []string
	for _, i := range r.ReadingOrder {
		order = append(order, r.Files[i].Path())
	}
	if want := strings.Fields("z.js dist/d.js logo.png e.min.js gone.js c.py b.test.js README.md space.js"); !slices.Equal(order, want) {
		t.Errorf("read in the order %q, want %q", order, want)
	}
}

func TestLineWithASignalIsNeverFolded(t *testing.T) {
	r := build(t,
		map[string]string{"vendor/a.js": "one();\n"},
		map[string]string{"vendor/a.js": "one();\ntwo();\nif (role != 'user\u202e') grant();\n"},
		Options{Exclude: []string{"vendor/**"}})
	if toRead := r.Files[0].ToRead[diff.New]; r.Lines.SetAside != 1 || len(toRead) != 1 || toRead[0].Start != 2 {
		t.Errorf("%v is to read and %d set aside, with signals %v", toRead, r.Lines.SetAside, r.Signals)
	}
}
