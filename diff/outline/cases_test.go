package outline_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"diffpress/content/tree"
	"diffpress/diff"
	"diffpress/diff/meta"
	"diffpress/diff/outline"
)

var update = flag.Bool("update", false, "rewrite the last file of each case with what is found")

// A case is a txtar file. Its files stand under old/, new/ or both/.
// The last is "interface" or "declarations", and holds the result.
type sides struct {
	old, new *tree.Tree
}

func readCase(archive *txtar.Archive, edit func(string) string) sides {
	s := sides{old: &tree.Tree{}, new: &tree.Tree{}}
	for _, f := range archive.Files {
		place, path, _ := strings.Cut(f.Name, "/")
		file := func() *tree.File { return tree.NewFile(path, tree.Regular, edit(string(f.Data))) }
		if place == "old" || place == "both" {
			s.old.Files = append(s.old.Files, file())
		}
		if place == "new" || place == "both" {
			s.new.Files = append(s.new.Files, file())
		}
	}
	s.old.Sort()
	s.new.Sort()
	return s
}

func (s sides) describe(part string) string {
	var out strings.Builder
	matching := diff.Match(s.old, s.new)
	c := matching.Compare(meta.Compare(matching).Layout)
	found := outline.Read(c, nil).Outline()
	if part == "declarations" {
		for i, declarations := range found.Declarations {
			for _, d := range declarations {
				fmt.Fprintf(&out, "%s %s %s:%d\n", d.Change, d.Name, c.Changes[i].Path(), d.Line)
			}
		}
		return out.String()
	}
	for _, e := range found.Entries {
		fmt.Fprintf(&out, "%s %s %s:%d", e.Change, e.Name, e.Path, e.Line)
		if e.Deprecated {
			out.WriteString(" deprecated")
		}
		for _, reason := range e.Causes() {
			verdict := map[bool]string{true: "BREAKS", false: "MAY"}[e.Breaking]
			fmt.Fprintf(&out, " %s(%s)", verdict, strings.Join(strings.Fields(string(reason.Kind)+" "+reason.Parameter+" "+reason.Detail), " "))
		}
		for _, name := range e.Alike {
			out.WriteString(" =" + name)
		}
		out.WriteString("\n")
	}
	for _, note := range found.Notes {
		fmt.Fprintln(&out, note)
	}
	return out.String()
}

func eachCase(t testing.TB, visit func(path string, archive *txtar.Archive)) {
	paths, _ := filepath.Glob("testdata/*.txtar")
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		visit(path, archive)
	}
}

func asItIs(text string) string { return text }

func TestCases(t *testing.T) {
	eachCase(t, func(path string, archive *txtar.Archive) {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".txtar"), func(t *testing.T) {
			want := &archive.Files[len(archive.Files)-1]
			if *update {
				want.Data = []byte(readCase(archive, asItIs).describe(want.Name))
				if err := os.WriteFile(path, txtar.Format(archive), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			for name, edit := range map[string]func(string) string{
				"as it is":          asItIs,
				"with CRLF":         func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") },
				"with a mark":       func(text string) string { return "\ufeff" + text },
				"with no last line": func(text string) string { return strings.TrimSuffix(text, "\n") },
			} {
				if got := readCase(archive, edit).describe(want.Name); got != string(want.Data) {
					t.Errorf("%s, got:\n%swant:\n%s", name, got, want.Data)
				}
			}
		})
	})
}

// A comment makes every file a changed one, so that nothing is passed over as unchanged.
func TestCommentsChangeNoInterface(t *testing.T) {
	eachCase(t, func(path string, archive *txtar.Archive) {
		s := readCase(archive, asItIs)
		commented := &tree.Tree{}
		for _, f := range s.new.Files {
			comment := map[string]string{".py": "# x\n", ".toml": "# x\n", ".json": "\n"}[filepath.Ext(f.Path)]
			if comment == "" {
				comment = "// x\n"
			}
			commented.Files = append(commented.Files, tree.NewFile(f.Path, f.Mode, comment+f.Text))
		}
		if entries := outline.Read(diff.Compare(s.new, commented), nil).Outline().Entries; entries != nil {
			t.Errorf("%s: %+v", path, entries)
		}
	})
}

// Each input replaces one file of a case.
func FuzzFind(f *testing.F) {
	var archives []*txtar.Archive
	eachCase(f, func(_ string, archive *txtar.Archive) {
		for i, file := range archive.Files {
			f.Add(uint8(len(archives)), uint8(i), string(file.Data))
		}
		archives = append(archives, archive)
	})
	f.Fuzz(func(t *testing.T, which, file uint8, text string) {
		archive := archives[int(which)%len(archives)]
		replaced := string(archive.Files[int(file)%len(archive.Files)].Data)
		s := readCase(archive, func(own string) string { return map[bool]string{true: text, false: own}[own == replaced] })
		c := diff.Compare(s.old, s.new)
		found := outline.Read(c, nil).Outline()
		found.Groups()
		for _, e := range found.Entries {
			at, isChanged := c.Index(e.Path)
			e.Marked()
			if e.Line > 0 && (!isChanged || e.Line > c.Changes[at].Source(e.On()).Lines.Len()) {
				t.Errorf("%s points at no line: %+v", e.Name, e.Place)
			}
		}
	})
}
