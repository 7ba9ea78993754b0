package sheet

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"io"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"diffpress/content/tree"
	"diffpress/diff"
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
		old[name], new[name] = before.String(), strings.TrimSuffix(after.String(), []string{"", "\n"}[chance.IntN(2)])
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
		for _, file := range rep.Files {
			s, next := new(Builder).Build(file, rep.Folds), [2]int{}
			for _, step := range s.Steps {
				if step.State == LeftOut {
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

func checkStep(t *testing.T, file *report.File, s *Sheet, step Step) {
	if step.State == Unchanged {
		if old, new := s.Rows[diff.Old].Slice(step.Old.Start, step.Old.End), s.Rows[diff.New].Slice(step.New.Start, step.New.End); old != new {
			t.Fatalf("%s: %q and %q pass as unchanged", file.Path(), old, new)
		}
		return
	}
	for _, side := range diff.Sides {
		for row := step.side(side).Start; row < step.side(side).End; row++ {
			line, _ := s.Rows[side].LineOf(row)
			toRead := slices.ContainsFunc(file.ToRead[side], func(r lines.Range) bool { return line >= r.Start && line < r.End })
			if toRead != (step.State == ToRead) {
				t.Fatalf("%s: %s line %d has state %d, but to read is %v", file.Path(), side, line, step.State, toRead)
			}
		}
	}
}

// readRows reads blocks as the script does, and returns the text of each row.
func readRows(t *testing.T, page string) (rows []string, blocks int) {
	for _, match := range regexp.MustCompile(`data-first=(\d+) data-text=(\d+)>([^<]*)`).FindAllStringSubmatch(page, -1) {
		zip, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(match[3])))
		if err != nil {
			t.Fatal(err)
		}
		data, err := io.ReadAll(zip)
		if err != nil || match[1] != strconv.Itoa(len(rows)) {
			t.Fatalf("after %d rows comes a block from %s (%v)", len(rows), match[1], err)
		}
		size, _ := strconv.Atoi(match[2])
		text, styles, length := string(data[:size]), bytes.NewReader(data[size:]), 0
		for value, err := binary.ReadUvarint(styles); err == nil; value, err = binary.ReadUvarint(styles) {
			if length += int(value >> styleBits); value == endsLine {
				length++
			}
			if value < styleLimit {
				rows, text, length = append(rows, text[:length]), text[length:], 0
			}
		}
		blocks++
	}
	return rows, blocks
}

func TestBlocksHoldEveryRowExactly(t *testing.T) {
	rep := randomReport(t, rand.New(rand.NewPCG(5, 6)), 8000)
	var store Store
	var want []string
	for i, file := range rep.Files {
		s := new(Builder).Build(file, rep.Folds)
		s.Sparse = i == 2
		if first := store.Add(s).First; first != len(want) {
			t.Fatalf("%s starts at row %d, not %d", file.Path(), first, len(want))
		}
		for _, step := range s.Steps {
			for _, side := range diff.Sides {
				span := step.side(side)
				for row := span.Start; row < span.End; row++ {
					inMiddle := row >= span.Start+lines.Context && row < span.End-lines.Context
					if step.State != Unchanged || side == diff.New && !(s.Sparse && inMiddle) {
						want = append(want, s.Rows[side].Slice(row, row+1))
					}
				}
			}
		}
	}
	var page strings.Builder
	if err := store.Write(&page, func() []byte { return nil }); err != nil {
		t.Fatal(err)
	}
	if got, blocks := readRows(t, page.String()); !slices.Equal(got, want) || blocks < 3 {
		t.Errorf("%d blocks hold %d rows, which are not the %d expected", blocks, len(got), len(want))
	}
}

func TestWhatGetsAnEscape(t *testing.T) {
	for text, want := range map[string]int{
		"plain text\twith a tab\n": -1, "é漢字 👩‍🔬 ❤️‍🔥 می\u200cخواهم": -1,
		"0123456789\r": 10, "01234567\x7f1234567": 8, "a\x00": 1, "a\xe4b": 1, "a\u00a0b": 1, "a\u202eb": 1, "\ufeffa": 0,
		"a\u200db": 1, "a\u3164b": 1, "a\U000e0041": 1, "é\ufe00\ufe01": 5,
	} {
		got := nextInvisible(text, 0, len(text))
		if got == len(text) {
			got = -1
		}
		if got != want {
			t.Errorf("%+q: at %d, want %d", text, got, want)
		}
	}
}

func TestBlankLineBesideAChangeNeedsNoMarker(t *testing.T) {
	trees := func(text string) *tree.Tree { return tree.FromMap(tree.Release{}, map[string]string{"a.js": text}) }
	r, err := report.Build(trees("a();\nb();\nc();\n"), trees("a();\nadded();\n\nb();\n\nc();\n"), report.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if s := new(Builder).Build(r.Files[0], r.Folds); s.ChangedRows(ToRead) != 2 || s.ChangedRows(Folded) != 1 {
		t.Errorf("the steps are %v; want only the lone blank line folded", s.Steps)
	}
}
