package web

import (
	"slices"
	"strings"

	"diffpress/diff/signal"
	"diffpress/render"
)

// An answer is one line of the first screen, which says what a section found.
type answer struct {
	Topic string // that of a question
	Text  string
	Class string // "high", "notice", "quiet" or ""
	Href  string // of the section, if there is one
}

// questions are the first screen's lines, in order. One with a Text shows that when no section answers it,
// because a reader must be able to tell "nothing found" from "not looked at".
var questions = []answer{
	{Topic: "Signals", Text: "None was raised. Signals see only certain kinds of change; they are no verdict"},
	{Topic: "Breaks", Text: "The public interface was not read"},
	{Topic: "Inside"},
	{Topic: "Builds"},
	{Topic: "Origin", Text: "Not compared with the source repository"},
	{Topic: "Review", Text: "None is on record: there is no reviews file"},
}

// namedSignals is how many kinds of signal their answer names.
const namedSignals = 4

func (f *reportFiles) answer(a answer) { f.answers = append(f.answers, a) }

// firstScreen returns the answers in the order of their questions.
func (f *reportFiles) firstScreen() (lines []answer) {
	for _, question := range questions {
		answered := slices.ContainsFunc(f.answers, func(a answer) bool { return a.Topic == question.Topic })
		if !answered && question.Text != "" {
			lines = append(lines, answer{Topic: question.Topic, Text: question.Text, Class: "quiet"})
		}
	}
	lines = append(lines, f.answers...)
	rank := func(a answer) int {
		return slices.IndexFunc(questions, func(question answer) bool { return question.Topic == a.Topic })
	}
	slices.SortStableFunc(lines, func(a, b answer) int { return rank(a) - rank(b) })
	return lines
}

// answerSignals counts the signals by class, and names the first kinds.
func (f *reportFiles) answerSignals() {
	var parts []string
	line := answer{Topic: "Signals", Href: "#signals"}
	named := 0
	for _, class := range []string{string(signal.High), string(signal.Notice), "accepted"} {
		var ids []string
		for _, s := range f.report.Signals {
			if signalClass(s) == class {
				ids = append(ids, s.ID)
			}
		}
		if len(ids) == 0 {
			continue
		} else if len(parts) == 0 {
			line.Class = class
		}
		part := render.Number(len(ids)) + " " + class
		if class == string(signal.Notice) {
			part = render.Count(len(ids), class)
		}
		ids = slices.Compact(ids)
		if named < namedSignals {
			if len(ids) > namedSignals-named {
				ids = append(ids[:namedSignals-named], "…")
			}
			part = part + ": " + strings.Join(ids, ", ")
			named = named + len(ids)
		}
		parts = append(parts, part)
	}
	line.Text = strings.Join(parts, "; ")
	if line.Text != "" {
		f.answer(line)
	}
}
