package align_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"diffpress/content/tree"
	"diffpress/diff"
	"diffpress/diff/align"
	"diffpress/diff/lines"
	"diffpress/diff/report"
)

// randomReport edits some scripts in ways that fold and ways that do not.
func randomReport(t *testing.T, chance *rand.Rand, size int) *report.Report {
	old, new := map[string]string{}, map[string]string{}
	for file := range 4 {
		var before, after strings.Builder
		for n := range chance.IntN(size) {
			line := fmt.Sprintf("const v%d = legacy(%d, \"é\\t\"); // %d\n", n, file, chance.IntN(9))
			if chance.IntN(40) == 0 {
				line = strings.Repeat(strings.ReplaceAll(line, "// ", "f"), 2) + strings.Repeat(fmt.Sprintf("g(%d);", n), 300) + "\n"
			}
			before.WriteString(line)
			after.WriteString([]string{
				"", "  " + line, strings.Replace(line, "legacy", "modern", 1), line + fmt.Sprintf("\xffnew(%d)\r\n", chance.Int()),
				strings.Replace(line, ");", fmt.Sprintf(", %d);", chance.Int()), 3), line,
			}[min(chance.IntN(14), 5)])
		}
		name := fmt.Sprintf("f%d.js", file)
		old[name] = before.String()
		new[name] = strings.TrimSuffix(after.String(), []string{"", "\n"}[chance.IntN(2)])
	}
	new["copy.js"] = strings.Replace(old["f0.js"], "const v5 ", "", 1)
	rep, err := report.Build(tree.FromMap(tree.Release{}, old), tree.FromMap(tree.Release{}, new), report.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return rep
}

func TestStepsCoverBothSidesAndHideNothing(t *testing.T) {
	chance := rand.New(rand.NewPCG(3, 4))
	for range 60 {
		rep := randomReport(t, chance, 80)
		for i, s := range rep.Align() {
			if s == nil {
				continue
			}
			file := rep.Files[i]
			next := [2]int{}
			for _, step := range s.Steps {
				if step.State == align.LeftOut {
					continue
				}
				if step.Old.Start != next[diff.Old] || step.New.Start != next[diff.New] {
					t.Fatalf("%s: %+v does not start at %v", file.Path(), step, next)
				}
				next = [2]int{step.Old.End, step.New.End}
				checkStep(t, file, s, step)
			}
			if next[diff.New] != s.Rows[diff.New].Len() || file.Old != nil && next[diff.Old] != s.Rows[diff.Old].Len() {
				t.Fatalf("%s: the steps end at %v", file.Path(), next)
			}
		}
	}
}

func checkStep(t *testing.T, file *report.File, s *align.Alignment, step align.Step) {
	if step.State == align.Unchanged {
		if old, new := s.Rows[diff.Old].Slice(step.Old.Start, step.Old.End), s.Rows[diff.New].Slice(step.New.Start, step.New.End); old != new {
			t.Fatalf("%s: %q and %q pass as unchanged", file.Path(), old, new)
		}
		return
	}
	for _, side := range diff.Sides {
		for row := side.Of(step.Edit).Start; row < side.Of(step.Edit).End; row++ {
			line, _ := s.Rows[side].LineOf(row)
			toRead := slices.ContainsFunc(file.ToRead[side], func(r lines.Range) bool { return line >= r.Start && line < r.End })
			if toRead != (step.State == align.ToRead) {
				t.Fatalf("%s: %s line %d has state %d, but to read is %v", file.Path(), side, line, step.State, toRead)
			}
		}
	}
}

func TestBlankLineBesideAChangeNeedsNoMarker(t *testing.T) {
	trees := func(text string) *tree.Tree { return tree.FromMap(tree.Release{}, map[string]string{"a.js": text}) }
	r, err := report.Build(trees("a();\nb();\nc();\n"), trees("a();\nadded();\n\nb();\n\nc();\n"), report.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if s := r.Align()[0]; s.ChangedRows(align.ToRead) != 2 || s.ChangedRows(align.Folded) != 1 {
		t.Errorf("the steps are %v; want only the lone blank line folded", s.Steps)
	}
}
