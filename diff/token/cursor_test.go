package token

import (
	"slices"
	"strings"
	"testing"
)

func TestCursorStepsBothWays(t *testing.T) {
	const text = "f(a?.b, /* ) */ [1.5, ')'])\n  => c // d"
	want := []string{"f", "(", "a", "?.", "b", ",", "[", "1.5", ",", ")", "]", ")", "=>", "c"}
	c := NewCursor(text, func() []Span { return JavaScript.Lex(text) })
	pieces := slices.Collect(c.Pieces(0, len(text)))
	if !slices.EqualFunc(pieces, want, func(p Piece, text string) bool { return p.Text == text }) {
		t.Fatalf("got %v, want %q", pieces, want)
	}
	for i, piece := range slices.Backward(pieces[1:]) {
		if got := c.Previous(piece); got != pieces[i] {
			t.Errorf("before %v: got %v, want %v", piece, got, pieces[i])
		}
	}
	open := pieces[1]
	closer := pieces[11]
	if c.Partner(open, 100) != closer || c.Partner(closer, 100) != open || c.Partner(open, 2) != pieces[3] {
		t.Errorf("%v and %v do not match, or the limit does not hold", open, closer)
	}
	if !c.SameLine(open, closer) || c.SameLine(closer, pieces[12]) || c.Next(pieces[13]).Exists() {
		t.Error("a line or the text ends in the wrong place")
	}
}

func TestPiecesYieldNoByteTwice(t *testing.T) {
	text := "a===b?." + strings.Repeat("c", 1000)
	joined := ""
	for piece := range NewCursor(text, func() []Span { return nil }).Pieces(0, len(text)) {
		joined += piece.Text
	}
	if joined != text {
		t.Errorf("got %q", joined)
	}
}
