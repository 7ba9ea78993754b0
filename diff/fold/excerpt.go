package fold

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"diffpress/diff"
	"diffpress/diff/lines"
	"diffpress/diff/token"
)

const (
	// shortText is how many bytes a reader takes in at a glance.
	shortText = 120
	// excerptContext is how many unchanged bytes stay beside a difference in a longer text.
	excerptContext = 24
	longestExcerpt = 4 * shortText
)

// excerpts puts the two sides of an edit on one line each. A long line loses what it shares with the other side
// and keeps what differs. Where that is still too much, or lines are left out, the text says so.
func (f *file) excerpts(shown [2]lines.Range) (before, after string) {
	before, oldRest := f.old().excerpt(shown[diff.Old])
	after, newRest := f.new().excerpt(shown[diff.New])
	if before != "" && after != "" && max(len(before), len(after)) > shortText {
		before, after = withoutCommonText(before, after)
	}
	return shorten(before) + oldRest, shorten(after) + newRest
}

// excerpt joins the first line and as many more as are quick to read.
func (s *side) excerpt(r lines.Range) (text, rest string) {
	for line := r.Start; line < r.End; line++ {
		switch bare := token.Bare(s.Lines.Line(line)); {
		case line == r.Start:
			text = bare
		case len(text)+len(bare) > shortText:
			return text, fmt.Sprintf(" … (%d lines)", r.Len())
		case bare != "":
			text += " ⏎ " + bare
		}
	}
	return text, ""
}

func withoutCommonText(old, new string) (before, after string) {
	var words diff.WordDiffer
	at := 0
	for _, change := range words.Diff(old, new) {
		common := elide(old[at:change.Old.Start], at > 0, true)
		before += common + old[change.Old.Start:change.Old.End]
		after += common + new[change.New.Start:change.New.End]
		at = change.Old.End
		if len(before) > longestExcerpt && len(after) > longestExcerpt {
			return before + old[at:], after + new[change.New.End:]
		}
	}
	common := elide(old[at:], true, false)
	return before + common, after + common
}

// elide keeps of an unchanged text the few whole words at those ends that touch a difference.
func elide(text string, keepsStart, keepsEnd bool) string {
	if len(text) <= 3*excerptContext {
		return text
	}
	head, tail := "", ""
	if keepsStart {
		head = strings.TrimRightFunc(text[:excerptContext], token.IsWordRune)
	}
	if keepsEnd {
		tail = strings.TrimLeftFunc(text[len(text)-excerptContext:], token.IsWordRune)
	}
	return head + "…" + tail
}

func shorten(text string) string {
	if len(text) <= longestExcerpt {
		return text
	}
	head := strings.ToValidUTF8(text[:longestExcerpt], "")
	return fmt.Sprintf("%s… (%d more characters)", head, utf8.RuneCountInString(text)-utf8.RuneCountInString(head))
}
