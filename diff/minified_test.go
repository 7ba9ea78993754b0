package diff

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"

	"diffpress/content/tree"
	"diffpress/diff/lines"
)

func scriptRows(old, new string) [2]Rows {
	rows := func(text string) Rows { return NewRows(NewSource(tree.NewFile("a.js", tree.Regular, text)), denseLine) }
	return [2]Rows{rows(old), rows(new)}
}

func changedRows(edits []lines.Edit) (rows int) {
	for _, edit := range edits {
		rows += edit.Old.Len() + edit.New.Len()
	}
	return rows
}

func TestRowsOnlyInsertBreaks(t *testing.T) {
	chance := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"f(a)", ";", "{", "}", ",", " ", "word", "e\u0301", "👩‍🔬", "漢字", `"s;{"`, strings.Repeat("A", 90)}
	for range 200 {
		var text strings.Builder
		for range chance.IntN(900) {
			text.WriteString(pieces[chance.IntN(len(pieces))])
			if chance.IntN(100) == 0 {
				text.WriteString("\r\n")
			}
		}
		rows := scriptRows(text.String(), "")[Old]
		joined := ""
		for row := range rows.Len() {
			piece := rows.Slice(row, row+1)
			first, _ := utf8.DecodeRuneInString(piece)
			line, starts := rows.LineOf(row)
			if piece == "" || len(piece) > LongLine || !utf8.ValidString(piece) || strings.ContainsRune("\u0301\u200d🔬", first) {
				t.Fatalf("row %d is %q", row, piece)
			}
			if line != strings.Count(joined, "\n") || starts != (rows.RowOf(line) == row) {
				t.Fatalf("row %d is said to be of line %d, starting it: %v", row, line, starts)
			}
			joined += piece
		}
		if joined != text.String() {
			t.Fatalf("the rows of %q make %q", text.String(), joined)
		}
	}
}

func TestOneChangedTokenChangesFewRows(t *testing.T) {
	for name, format := range map[string]string{"statements": `var v%d=f("ok");`, "numbers": "%d,", "no separators": "x%dy"} {
		var text strings.Builder
		for n := range 30_000 {
			fmt.Fprintf(&text, format, n)
		}
		rows := scriptRows(text.String(), strings.Replace(text.String(), "7777", "7777000", 1))
		whole := lines.Edit{Old: lines.Range{End: rows[Old].Len()}, New: lines.Range{End: rows[New].Len()}}
		if got := changedRows(CompareRows(new(lines.Differ), rows, whole)); got < 2 || got > 12 {
			t.Errorf("%s: %d rows changed", name, got)
		}
	}
}

func TestIgnoringNames(t *testing.T) {
	padding := strings.Repeat("keep();", 40)
	for _, c := range []struct {
		old, new string
		differs  bool
	}{
		{"function f(a,b){return a+b}", "function g(x,y2){return x+y2}", false},
		{"f(...a);call(a,\nb);", "f(...c);call(a,b);", false},
		{"{run();\n}", "{run()}", false},
		{"return a.id;", "return a.pw;", true},
		{`send("ab");`, `send("cd");`, true},
		{"wait(10);", "wait(99);", true},
		{"if(a)run();", "fn(a)run();", true},
		{"abc();", "abd();", true},
		{"//note\nrun();", "//noterun();", true},
	} {
		rows := scriptRows(padding+c.old, padding+c.new)
		if got := changedRows(compareIgnoringNames(new(lines.Differ), rows)); got > 0 != c.differs {
			t.Errorf("%q → %q: %d rows differ", c.old, c.new, got)
		}
	}
}

func TestOnlyRenames(t *testing.T) {
	for pair, want := range map[[2]string]bool{{"(a,b", "(x,y2"}: true, {".id", ".pw"}: false, {"(1", "(2"}: false, {"a", "a+b"}: false} {
		if got := OnlyRenames(pair[0], pair[1]); got != want {
			t.Errorf("%q: got %v", pair, got)
		}
	}
}
