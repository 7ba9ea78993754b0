package fold

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"diffpress/content/tree"
	"diffpress/diff"
)

// checkLedger holds that each changed line is in exactly one run or range, and no other line in any.
func checkLedger(t testing.TB, c *diff.Comparison, result Result) {
	t.Helper()
	folded := make([]int, len(result.Folds))
	for i, change := range c.Changes {
		for _, side := range diff.Sides {
			balance := map[int]int{}
			count := func(start, end, step int) {
				for line := start; line < end; line++ {
					balance[line] += step
				}
			}
			for _, edit := range change.Edits {
				count(side.Of(edit).Start, side.Of(edit).End, 1)
			}
			for _, r := range result.Files[i].ToRead[side] {
				count(r.Start, r.End, -1)
			}
			for _, run := range result.Files[i].Runs[side] {
				count(run.Start, run.End, -1)
				folded[run.Fold] += run.Len()
			}
			for line, rest := range balance {
				if rest != 0 {
					t.Fatalf("%s line %d of %s is off by %d", side, line+1, change.Path(), rest)
				}
			}
		}
	}
	for i, fold := range result.Folds {
		if fold.Lines != folded[i] {
			t.Fatalf("%s claims %d lines and has %d", fold.ID, fold.Lines, folded[i])
		}
	}
}

// applyShown applies a rule as a reader would, from its text alone.
func applyShown(fold Fold, line string) string {
	pattern := regexp.MustCompile(`\\\$\d…`).ReplaceAllLiteralString(regexp.QuoteMeta(fold.Before), `(.+?)`)
	pattern = regexp.MustCompile(`\\\$\d`).ReplaceAllLiteralString(pattern, `(\w+)`)
	after := regexp.MustCompile(`\$(\d)…?`).ReplaceAllString(fold.After, `$${$1}`)
	return regexp.MustCompile(pattern).ReplaceAllString(line, after)
}

// checkRebuilds rebuilds every folded line from what the report shows, and counts the lines of each kind.
func checkRebuilds(t testing.TB, c *diff.Comparison, result Result, seen map[Kind]int) {
	t.Helper()
	for i, change := range c.Changes {
		file := result.Files[i]
		var words [2]map[string]int // of the lines that must say the same on both sides
		for _, side := range diff.Sides {
			words[side] = map[string]int{}
			for _, run := range file.Runs[side] {
				kind := result.Folds[run.Fold].Kind
				seen[kind] += run.Len()
				for line := run.Start; line < run.End; line++ {
					text := change.Source(side).Lines.Line(line)
					holds := true
					switch kind {
					case Moved, Repeat:
						in, _ := c.Index(run.Twin.Path)
						side := run.Twin.On()
						at := run.Twin.Range().Start + line - run.Start
						shown := strings.TrimSpace(c.Changes[in].Source(side).Lines.Line(at))
						hidden := kind == Repeat && shown != "" && result.Files[in].runAt(side, at) != nil
						holds = shown == strings.TrimSpace(text) && !hidden
					case Copy:
						holds = strings.Contains(file.Copy.Source.Text, strings.TrimSpace(text))
					case Edit, Version:
						if side == diff.Old && kind == Edit {
							text = applyShown(result.Folds[run.Fold], text)
						} else if side == diff.Old {
							text = strings.ReplaceAll(text, c.Old.Version, c.New.Version)
						}
						words[side][text]++
					case Whitespace, Rewrapped:
						for word := range strings.FieldsSeq(strings.NewReplacer("//", "", "#", "").Replace(text)) {
							words[side][word]++
						}
					case Checksum:
						path, _, _ := strings.Cut(text, ",")
						holds = text == recordRow(path, [...]*tree.Tree{c.Old, c.New}[side].File(path).Data)
					case SourceMap:
						holds = strings.HasSuffix(change.Path(), ".map")
					case DeletedFile:
						holds = change.New == nil
					case Excluded:
						holds = strings.HasSuffix(change.Path(), ".snap")
					default:
						t.Fatalf("this test cannot rebuild a fold of kind %s", kind)
					}
					if !holds {
						t.Fatalf("%q of %s does not rebuild as %s", text, change.Path(), kind)
					}
				}
			}
		}
		if !maps.Equal(words[diff.Old], words[diff.New]) {
			t.Fatalf("in %s the folded old lines give %v, not %v", change.Path(), words[diff.Old], words[diff.New])
		}
	}
}

func TestLedgerAddsUpAndFoldedLinesRebuild(t *testing.T) {
	for first, d := range dialects {
		seen := map[Kind]int{}
		for seed := first; seed < 60; seed += len(dialects) {
			r := newRelease(uint64(seed), 8).withPackaging()
			c := compare(r.old, r.new)
			result := Find(c, nil, []string{"*.snap"}).Finish(nil)
			checkLedger(t, c, result)
			checkRebuilds(t, c, result, seen)
		}
		for _, kind := range Kinds {
			if seen[kind.Kind] == 0 {
				t.Errorf("nothing in %s was folded as %s, so that kind went untested", d.extension, kind.Kind)
			}
		}
	}
}

func TestEditMadeOnceStaysToRead(t *testing.T) {
	tampers := [][2]string{
		{"!", ""}, {"&&", "||"}, {"true", "false"}, {" > 0", " >= 0"}, {"args?.", "args."}, {"tools.max", "util.min"},
		{"return ", ""}, {");", "); leak();"}, {"// ", ""}, {"if (", "// if ("}, {"tools.isOff", "util.isOn"},
		{"not ", ""}, {"True", "False"}, {"# ", ""}, {"args.Find", "args.Drop"},
	}
	for seed := range uint64(400) {
		r := newRelease(seed/10, 6)
		chance := rand.New(rand.NewPCG(seed, 7))
		tamper := tampers[seed%uint64(len(tampers))]
		paths := slices.Sorted(maps.Keys(r.new))
		path := paths[chance.IntN(len(paths))]
		rows := strings.SplitAfter(r.new[path], "\n")
		start := chance.IntN(len(rows))
		line := slices.IndexFunc(rows[start:], func(row string) bool { return strings.Contains(row, tamper[0]) })
		if line < 0 {
			continue
		}
		line += start
		rows[line] = strings.Replace(rows[line], tamper[0], tamper[1], 1)
		r.new[path] = strings.Join(rows, "")

		c := compare(r.old, r.new)
		result := Find(c, nil, nil).Finish(nil)
		file, _ := c.Index(path)
		if run := result.Files[file].runAt(diff.New, line); run != nil {
			t.Errorf("seed %d: %q in %s is folded as %s", seed, rows[line], path, result.Folds[run.Fold].Summary)
		}
	}
}

func FuzzFind(f *testing.F) {
	f.Add("js", "a(x);\nb(x);\nc(x);\n// one\n// two\n", "a(y);\nb(y);\nc(y);\n// one two\n")
	f.Add("java", "f(a,\n b);\n\nint c;\nint d;\nint e;\ng();\n", "g();\nf(a, b);\nint c;\n int d;\nint e;\n")
	f.Add("toml", "[package]\nversion = \"1.2.3\"\n", "[package]\nversion = \"1.2.4\"\r\n")
	f.Fuzz(func(t *testing.T, extension, old, new string) {
		a := "a." + extension
		b := "dist/a." + extension
		added := "c." + extension
		c := compare(contents{a: old, b: old + old}, contents{a: new, b: new + new, added: old + new})
		checkLedger(t, c, Find(c, nil, nil).Finish(nil))
	})
}

// BenchmarkFind compares and folds a release, and one of ten times the size.
func BenchmarkFind(b *testing.B) {
	var small float64
	for _, files := range []int{400, 4000} {
		r := newRelease(0, files)
		trees := compare(r.old, r.new)
		b.Run(fmt.Sprint(files, "-files"), func(b *testing.B) {
			for b.Loop() {
				Find(diff.Compare(trees.Old, trees.New), nil, nil).Finish(nil)
			}
			each := b.Elapsed().Seconds() / float64(b.N)
			if files == 400 {
				small = each
			}
			b.ReportMetric(each/small, "times-the-small")
		})
	}
}
