package meta

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"diffpress/content/ecosystem"
	"diffpress/content/pkginfo"
	"diffpress/content/tree"
)

var update = flag.Bool("update", false, "write what is found into the cases")

// Each file of testdata names an ecosystem on its first line, and holds old/..., new/... and want.
func TestCompare(t *testing.T) {
	names, err := filepath.Glob("testdata/*.txtar")
	if err != nil || len(names) == 0 {
		t.Fatalf("no cases: %v", err)
	}
	for _, name := range names {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			t.Fatal(err)
		}
		for style, save := range map[string]func(string) string{
			"clean":        func(text string) string { return text },
			"BOM and CRLF": func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") },
		} {
			t.Run(filepath.Base(name)+"/"+style, func(t *testing.T) {
				old := side(archive, "old/", "1.0.0", save)
				new := side(archive, "new/", "1.1.0", save)
				want := string(archive.Files[len(archive.Files)-1].Data)
				if got := describe(compareTrees(old, new)); got != want && *update {
					archive.Files[len(archive.Files)-1].Data = []byte(got)
					if err := os.WriteFile(name, txtar.Format(archive), 0o644); err != nil {
						t.Fatal(err)
					}
				} else if got != want {
					t.Errorf("got:\n%swant:\n%s", got, want)
				}
				if same := compareTrees(new, new); len(same.Changes) > 0 {
					t.Errorf("a version differs from itself:\n%s", describe(same))
				}
			})
		}
	}
}

func side(archive *txtar.Archive, prefix, version string, save func(string) string) *tree.Tree {
	eco, _, _ := strings.Cut(string(archive.Comment), "\n")
	contents := map[string]string{}
	for _, file := range archive.Files {
		if path, found := strings.CutPrefix(file.Name, prefix); found {
			contents[path] = save(string(file.Data))
		}
	}
	spec := contents["(specification)"]
	delete(contents, "(specification)")
	t := tree.FromMap(tree.Release{Package: tree.Package{Ecosystem: ecosystem.ID(eco), Name: "org.example:demo"}, Version: version}, contents)
	t.Attached = []tree.Attachment{{File: pkginfo.GemSpec, Text: spec}}
	return t
}

func describe(c Comparison) string {
	var text strings.Builder
	for _, change := range c.Changes {
		fmt.Fprintf(&text, "%s [%s] [%s] -> [%s] %s:%d\n", change.Label(), change.Name, change.Old, change.New, filepath.Base(change.Path), change.Line)
	}
	for _, note := range c.Notes {
		fmt.Fprintln(&text, note)
	}
	return text.String()
}

func TestAbsurdlyLargeMetadataFilesBecomeNotes(t *testing.T) {
	new := tree.FromMap(tree.Release{}, map[string]string{"Cargo.toml": "a=[" + strings.Repeat("1,", 1_000_001) + "]"})
	new.Attached = []tree.Attachment{{File: pkginfo.GemSpec, Text: "files: [" + strings.Repeat("a,", 300_000) + "]"}}
	if notes := compareTrees(&tree.Tree{}, new).Notes; len(notes) != 2 || !strings.Contains(notes[0], "a million") || !strings.Contains(notes[1], "too many") {
		t.Errorf("got %q", notes)
	}
}

func TestSizes(t *testing.T) {
	new := tree.FromMap(tree.Release{}, map[string]string{"NEWS": strings.Repeat("a\n", 7), "b": "b"})
	c := compareTrees(&tree.Tree{}, new)
	if want := (Size{Files: 2, Bytes: 15}); c.NewSize != want || c.OldSize != (Size{}) {
		t.Errorf("sizes are %v and %v", c.OldSize, c.NewSize)
	}
}
