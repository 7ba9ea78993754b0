package fold

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"diffpress/content/ecosystem"
	"diffpress/content/tree"
	"diffpress/diff"
)

type contents = map[string]string

func compare(old, new contents) *diff.Comparison {
	demo := tree.Package{Ecosystem: ecosystem.NPM, Name: "demo"}
	return diff.Compare(
		tree.FromMap(tree.Release{Package: demo, Version: "1.2.3"}, old),
		tree.FromMap(tree.Release{Package: demo, Version: "1.2.4"}, new))
}

func (f File) runAt(side diff.Side, line int) *Run {
	for _, run := range f.Runs[side] {
		if run.Start <= line && line < run.End {
			return &run
		}
	}
	return nil
}

// describe lists the recurring folds, and then every changed line with its fold, or READ.
func describe(c *diff.Comparison, result Result) string {
	var out strings.Builder
	for _, fold := range result.Folds {
		if fold.Recurring {
			fmt.Fprintf(&out, "%s at %d sites: %s\n", fold.ID, len(fold.Sites), fold.Summary)
		}
	}
	for i, change := range c.Changes {
		file := result.Files[i]
		fmt.Fprintf(&out, "%s\n", change.Path())
		if file.Copy != nil {
			fmt.Fprintf(&out, "  copy of %s without %v\n", file.Copy.Source.Path, file.Copy.Gaps)
		}
		for _, miss := range file.NearMisses {
			fmt.Fprintf(&out, "  line %d misses %s\n", miss.Line+1, result.Folds[miss.Fold].ID)
		}
		for _, edit := range change.Edits {
			for _, side := range diff.Sides {
				for line := side.Of(edit).Start; line < side.Of(edit).End; line++ {
					reason := "READ"
					if run := file.runAt(side, line); run != nil {
						reason = result.Folds[run.Fold].ID
					}
					text := fmt.Sprintf("  %-12s %c%s", reason, "-+"[side], change.Source(side).Lines.Line(line))
					out.WriteString(strings.TrimRight(text, " \r\n") + "\n")
				}
			}
		}
	}
	return out.String()
}

// TestCases runs each file of testdata: trees under old/ and new/, and the result in want.
// In a tree's file, "·" stands for a trailing space and "␍" for a CR.
func TestCases(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.txtar")
	if len(paths) == 0 {
		t.Fatal("no cases")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			archive, err := txtar.ParseFile(path)
			if err != nil {
				t.Fatal(err)
			}
			parts := map[string]contents{"old": {}, "new": {}, "want": {}}
			for _, file := range archive.Files {
				part, name, _ := strings.Cut(file.Name, "/")
				parts[part][name] = strings.NewReplacer("·", " ", "␍", "\r").Replace(string(file.Data))
			}
			c := compare(parts["old"], parts["new"])
			result := Find(c, nil, []string{"**/*.snap"}).Finish(nil)
			checkLedger(t, c, result)
			if got := describe(c, result); got != parts["want"][""] {
				t.Errorf("%sgot:\n%s", archive.Comment, got)
			}
		})
	}
}

func TestPinnedLinesStayToRead(t *testing.T) {
	c := compare(contents{"a.js": "a(old);\nb(old);\nc(old);\n"}, contents{"a.js": "a(now);\nb(now);\nc(now);\n"})
	result := Find(c, nil, nil).Finish([]diff.Place{c.Changes[0].Place(diff.New, 1)})
	checkLedger(t, c, result)
	if got := fmt.Sprint(result.Files[0].ToRead); got != "[[{1 2}] [{1 2}]]" {
		t.Errorf("to read: %s; want the pinned line and the one it replaced", got)
	}
}

func TestEmptiedFileRepeatsLinesThatWereOnlyReindented(t *testing.T) {
	var flat, indented strings.Builder
	for i := range leastEmptied {
		fmt.Fprintf(&flat, "step(%d);\n", i)
		fmt.Fprintf(&indented, "  step(%d);\n", i)
	}
	half := flat.String()[:strings.Index(flat.String(), "step(500)")]
	c := compare(
		contents{"all.js": indented.String(), "emptied.js": flat.String(), "halved.js": flat.String()},
		contents{"all.js": flat.String(), "emptied.js": "", "halved.js": half})
	files := Find(c, nil, nil).Finish(nil).Files
	emptied := fmt.Sprint(files[1].ToRead[diff.Old])
	halved := fmt.Sprint(files[2].ToRead[diff.Old])
	if emptied != "[{0 1}]" || halved != "[{500 1000}]" {
		t.Errorf("to read: %s of the emptied file, and %s of the halved one", emptied, halved)
	}
}

func TestEditsFarApartInALineStayToRead(t *testing.T) {
	for gap, wantRule := range map[int]bool{diff.LongLine / 2: true, 2 * diff.LongLine: false} {
		var old strings.Builder
		for i := range 3 {
			fmt.Fprintf(&old, "f%d(before, %sbefore)\n", i, strings.Repeat("x, ", gap/3))
		}
		c := compare(contents{"a.py": old.String()}, contents{"a.py": strings.ReplaceAll(old.String(), "before", "after")})
		result := Find(c, nil, nil).Finish(nil)
		checkLedger(t, c, result)
		if hasRule := len(result.Files[0].ToRead[diff.New]) == 0; hasRule != wantRule {
			t.Errorf("with %d bytes between the edits:\n%.300s", gap, describe(c, result))
		}
	}
}
