package fold

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"diffpress/diff"
)

// A release is a made-up pair of versions, with every sort of change that folds and some that do not.
type release struct {
	chance   *rand.Rand
	old, new contents
}

func (r *release) name() string { return fmt.Sprint("n", r.chance.IntN(1e6)) }

// statement returns a few lines, before and after.
func (r *release) statement() (old, new string) {
	a, b := r.name(), r.name()
	same := fmt.Sprintf("  if (!%s.ready && %s > 0) {\n    return check(%s, true);\n  }\n", a, b, a)
	switch r.chance.IntN(12) {
	case 0:
		return fmt.Sprintf("  %s = args ? args.%s : undefined;\n", a, b), fmt.Sprintf("  %s = args?.%s;\n", a, b)
	case 1:
		return fmt.Sprintf("  %s(!util.isOff(%s), util.max);\n", a, b), fmt.Sprintf("  %s(!tools.isOff(%s), tools.max);\n", a, b)
	case 2:
		return same, strings.ReplaceAll(same, "  ", "\t")
	case 3:
		return fmt.Sprintf("  // Calls %s\n  // before %s.\n", a, b), fmt.Sprintf("  // Calls %s before\n  // %s.\n", a, b)
	case 4:
		return "", same + "\n"
	case 5:
		return fmt.Sprintf("  %s(%s);\n", a, b), fmt.Sprintf("  %s(%s, %s);\n", a, b, r.name())
	}
	return same, same
}

func (r *release) function() (old, new string) {
	old = "function " + r.name() + "() {\n"
	new = old
	for range 3 + r.chance.IntN(5) {
		before, after := r.statement()
		old, new = old+before, new+after
	}
	return old + "}\n\n", new + "}\n\n"
}

func newRelease(seed uint64, files int) *release {
	r := &release{rand.New(rand.NewPCG(seed, seed)), contents{}, contents{}}
	for i := range files {
		path := fmt.Sprintf("lib/m%d.js", i)
		for range 4 {
			old, new := r.function()
			r.old[path], r.new[path] = r.old[path]+old, r.new[path]+new
		}
		switch moved, _ := r.function(); r.chance.IntN(5) {
		case 0:
			r.old[path], r.new[path] = moved+r.old[path], r.new[path]+moved
		case 1:
			r.old["dist/"+path], r.new["dist/"+path] = r.old[path], r.new[path]
		case 2:
			r.new[path+".copy.js"] = r.new[path] + moved
		}
	}
	return r
}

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
	return regexp.MustCompile(pattern).ReplaceAllString(line, regexp.MustCompile(`\$(\d)…?`).ReplaceAllString(fold.After, `$${$1}`))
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
					switch {
					case kind == Moved, kind == Repeat:
						twin := Place{run.Twin.File, run.Twin.Side, run.Twin.Line + line - run.Start}
						shown := c.Changes[twin.File].Source(twin.Side).Lines.Line(twin.Line)
						hidden := kind == Repeat && strings.TrimSpace(shown) != "" && result.Files[twin.File].runAt(twin.Side, twin.Line) != nil
						if strings.TrimSpace(shown) != strings.TrimSpace(text) || hidden {
							t.Fatalf("%q of %s is no %s of %q, or that is hidden", text, change.Path(), kind, shown)
						}
					case kind == Copy && !strings.Contains(file.Copy.Source.Text, strings.TrimSpace(text)):
						t.Fatalf("%q of %s is not in %s", text, change.Path(), file.Copy.Source.Path)
					case kind == Edit && side == diff.Old:
						words[side][applyShown(result.Folds[run.Fold], text)]++
					case kind == Edit:
						words[side][text]++
					case kind == Whitespace, kind == Rewrapped:
						for word := range strings.FieldsSeq(strings.ReplaceAll(text, "//", "")) {
							words[side][word]++
						}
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
	seen := map[Kind]int{}
	for seed := range uint64(40) {
		r := newRelease(seed, 8)
		c := compare(r.old, r.new)
		result := Find(c, nil).Finish(nil)
		checkLedger(t, c, result)
		checkRebuilds(t, c, result, seen)
	}
	for _, kind := range []Kind{Edit, Whitespace, Rewrapped, Moved, Copy, Repeat} {
		if seen[kind] == 0 {
			t.Errorf("nothing was folded as %s, so that kind went untested", kind)
		}
	}
}

func TestEditMadeOnceStaysToRead(t *testing.T) {
	tampers := [][2]string{
		{"!", ""}, {"&&", "||"}, {"true", "false"}, {" > 0", " >= 0"}, {"args?.", "args."}, {"tools.max", "util.min"},
		{"return ", ""}, {");", "); leak();"}, {"// ", ""}, {"if (", "// if ("}, {"tools.isOff", "util.isOn"},
	}
	for seed := range uint64(400) {
		r := newRelease(seed/10, 6)
		chance, tamper := rand.New(rand.NewPCG(seed, 7)), tampers[seed%uint64(len(tampers))]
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
		result := Find(c, nil).Finish(nil)
		file := result.Files[slices.IndexFunc(c.Changes, func(change *diff.Change) bool { return change.Path() == path })]
		if run := file.runAt(diff.New, line); run != nil {
			t.Errorf("seed %d: %q in %s is folded as %s", seed, rows[line], path, result.Folds[run.Fold].Summary)
		}
	}
}

func FuzzFind(f *testing.F) {
	f.Add("js", "a(x);\nb(x);\nc(x);\n// one\n// two\n", "a(y);\nb(y);\nc(y);\n// one two\n")
	f.Add("java", "f(a,\n b);\n\nint c;\nint d;\nint e;\ng();\n", "g();\nf(a, b);\nint c;\n int d;\nint e;\n")
	f.Add("toml", "[package]\nversion = \"1.2.3\"\n", "[package]\nversion = \"1.2.4\"\r\n")
	f.Fuzz(func(t *testing.T, extension, old, new string) {
		a, b, added := "a."+extension, "dist/a."+extension, "c."+extension
		c := compare(contents{a: old, b: old + old}, contents{a: new, b: new + new, added: old + new})
		checkLedger(t, c, Find(c, nil).Finish(nil))
	})
}

// BenchmarkFind compares and folds a release, and one of ten times the size.
func BenchmarkFind(b *testing.B) {
	var small float64
	for _, files := range []int{400, 4000} {
		r := newRelease(1, files)
		trees := compare(r.old, r.new)
		b.Run(fmt.Sprint(files, "-files"), func(b *testing.B) {
			for b.Loop() {
				Find(diff.Compare(trees.Old, trees.New), nil).Finish(nil)
			}
			each := b.Elapsed().Seconds() / float64(b.N)
			if files == 400 {
				small = each
			}
			b.ReportMetric(each/small, "times-the-small")
		})
	}
}
