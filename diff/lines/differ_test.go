package lines

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

func randomText(chance *rand.Rand, count, distinct int) string {
	var text strings.Builder
	for range count {
		n := chance.IntN(distinct)
		if n > 0 {
			fmt.Fprintf(&text, "%sline %d", strings.Repeat("  ", n%3), n)
		}
		text.WriteByte('\n')
	}
	return text.String()
}

// mutate removes, adds and moves runs of lines.
func mutate(chance *rand.Rand, text string, times, distinct int) string {
	for range times {
		t := Split(text)
		start := chance.IntN(t.Len() + 1)
		end := min(t.Len(), start+chance.IntN(5))
		text = t.Slice(0, start) + randomText(chance, chance.IntN(4), distinct) + t.Slice(end, t.Len())
		if chance.IntN(4) == 0 {
			text += t.Slice(start, end)
		}
	}
	return text
}

// applyHunks rebuilds the new text from the old one and what the hunks show.
func applyHunks(t testing.TB, old, new Text, hunks []Hunk) string {
	var out strings.Builder
	at := 0
	for _, hunk := range hunks {
		if hunk.Old.Start < at || hunk.Old.End > old.Len() {
			t.Fatalf("hunk %s overlaps or leaves the file", hunk.Header())
		}
		out.WriteString(old.Slice(at, hunk.Old.Start))
		if out.Len() != len(new.Slice(0, hunk.New.Start)) {
			t.Fatalf("hunk %s starts at byte %d of the new text", hunk.Header(), out.Len())
		}
		at = hunk.Old.Start
		for _, edit := range hunk.Edits {
			out.WriteString(old.Slice(at, edit.Old.Start) + new.Slice(edit.New.Start, edit.New.End))
			at = edit.Old.End
		}
		out.WriteString(old.Slice(at, hunk.Old.End))
		at = hunk.Old.End
	}
	return out.String() + old.Slice(at, old.Len())
}

func checkRoundTrip(t testing.TB, d *Differ, before, after string) []Edit {
	old, new := Split(before), Split(after)
	edits := d.Lines(old, new)
	if got := applyHunks(t, old, new, Hunks(old, edits)); got != after {
		t.Fatalf("the hunks turn %.200q into %.200q, not %.200q", before, got, after)
	}
	return edits
}

func changedCount(edits []Edit) (count int) {
	for _, edit := range edits {
		count += edit.Old.Len() + edit.New.Len()
	}
	return count
}

func TestHunksTurnOldIntoNew(t *testing.T) {
	chance := rand.New(rand.NewPCG(1, 1))
	var d Differ
	for round := range 3000 {
		count, distinct := chance.IntN(60), 1+chance.IntN(30)
		if round%300 == 0 {
			count = 7000 // past every cut-off
		}
		before := randomText(chance, count, distinct)
		after := mutate(chance, before, chance.IntN(6), distinct)
		if round%3 == 0 {
			after = randomText(chance, chance.IntN(count+1), distinct)
		}
		checkRoundTrip(t, &d, before[:len(before)-min(len(before), chance.IntN(2))], after[:len(after)-min(len(after), chance.IntN(2))])
	}
}

func FuzzLines(f *testing.F) {
	f.Add("a\nb\n\n  c\n", "a\n\n  c\nb")
	f.Fuzz(func(t *testing.T, before, after string) { checkRoundTrip(t, new(Differ), before, after) })
}

func TestSmallDiffsAreShortest(t *testing.T) {
	chance := rand.New(rand.NewPCG(2, 2))
	var d Differ
	for range 3000 {
		old := strings.SplitAfter(randomText(chance, chance.IntN(30), 5), "\n")
		new := strings.SplitAfter(randomText(chance, chance.IntN(30), 5), "\n")
		common := make([]int, len(new)+1)
		for _, item := range old {
			diagonal := 0
			for j, other := range new {
				if item == other {
					diagonal++
				}
				diagonal, common[j+1] = common[j+1], max(diagonal, common[j], common[j+1])
			}
		}
		if got, want := changedCount(d.Items(old, new)), len(old)+len(new)-2*common[len(new)]; got != want {
			t.Fatalf("%d changes from %q to %q; %d are enough", got, old, new, want)
		}
	}
}

func TestSearchGrowsLinearly(t *testing.T) {
	steps := func(count int) int {
		chance := rand.New(rand.NewPCG(3, 3))
		var d Differ
		d.Lines(Split(randomText(chance, count, 4)), Split(randomText(chance, count, 4)))
		return d.search.steps
	}
	if small, large := steps(20_000), steps(200_000); small == 0 || large > 12*small {
		t.Errorf("ten times the lines took %d steps instead of %d", large, small)
	}
}

func TestPeriodicTextKeepsItsFewChanges(t *testing.T) {
	var before, after strings.Builder
	for i := range 60_000 {
		line := fmt.Sprintln("step", i%7)
		before.WriteString(line)
		if i%75 != 0 {
			after.WriteString(line)
		}
	}
	if got := changedCount(checkRoundTrip(t, new(Differ), before.String(), after.String())); got != 800 {
		t.Errorf("%d lines changed, want the 800 that were removed", got)
	}
}

func TestReindentedFileStaysAligned(t *testing.T) {
	var before, after strings.Builder
	for i := range 1500 {
		for line := range strings.Lines(fmt.Sprintf("function f%d() {\n  if (c%d) {\n%s  }\n}\n", i, i, strings.Repeat("    go();\n", i%3))) {
			before.WriteString("  " + line)
			after.WriteString(line)
		}
	}
	for _, edit := range checkRoundTrip(t, new(Differ), before.String(), after.String()) {
		if drift := edit.Old.Start - edit.New.Start; drift < -3 || drift > 3 {
			t.Fatalf("old line %d faces new line %d", edit.Old.Start, edit.New.Start)
		}
	}
}

func TestHunkHeaders(t *testing.T) {
	numbers := "1\n2\n3\n4\n5\n6\n"
	long := strings.Repeat("x", 79) + "é and more\n"
	for name, c := range map[string]struct{ old, new, want string }{
		"new file":            {"", "a\n", "@@ -0,0 +1 @@"},
		"six lines between":   {"a\n" + numbers + "b\n", "A\n" + numbers + "B\n", "@@ -1,8 +1,8 @@"},
		"seven lines between": {"a\n" + numbers + "7\nb\n", "A\n" + numbers + "7\nB\n", "@@ -1,4 +1,4 @@|@@ -6,4 +6,4 @@ a"},
		"indented is no heading": {"class A: \n  def f():\n" + numbers, "class A: \n  def f():\n" + numbers + "7\n",
			"@@ -6,3 +6,4 @@ class A:"},
		"heading ends at a whole character": {long + numbers, long + numbers + "7\n", "@@ -5,3 +5,4 @@ " + long[:79]},
	} {
		var headers []string
		for _, hunk := range Hunks(Split(c.old), new(Differ).Lines(Split(c.old), Split(c.new))) {
			headers = append(headers, hunk.Header())
		}
		if got := strings.Join(headers, "|"); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestAddedBlockSlidesToItsOwnEdges(t *testing.T) {
	first, second := "/**\n * One.\n */\none();\n\n", "/**\n * Two.\n */\ntwo();\n"
	after := Split(first + second)
	edits := new(Differ).Lines(Split(second), after)
	if got := after.Slice(edits[0].New.Start, edits[0].New.End); len(edits) != 1 || got != first {
		t.Errorf("added %q, want %q", got, first)
	}
}
