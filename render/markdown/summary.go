// Package markdown writes the summary: all that a pull request changes, in one comment. What the reader has to
// decide is in sight, and the evidence is collapsed. Nothing from a package becomes markup, a link or a mention.
package markdown

import (
	"cmp"
	"io"
	"slices"
	"strings"
	"time"

	"diffpress/diff/finding"
	"diffpress/diff/phrase"
	"diffpress/diff/report"
	"diffpress/render"
)

const (
	// room is counted in bytes, which are never fewer than characters. It leaves
	// some of a comment's 65,536 for the closing line and for a bot's own words.
	room = 63_500

	linesInSight = 70
	fewRows      = 8 // of which each gets a collapsed part of its own in sight
)

// A Summary covers one pair, or a whole upgrade.
type Summary struct {
	finding.Run
	Abstracts []*Abstract // by pair; nil for one that failed
	Title     string
	BaseURL   string    // of the site, if it has one
	Now       time.Time // from which releases have their age; zero for none
}

// OfReport returns the summary of one report that has no page.
func OfReport(r *report.Report) Summary {
	run := finding.Run{Pairs: []finding.Pair{render.NewEntry(r, "")}}
	return Summary{Run: run, Abstracts: []*Abstract{NewAbstract(r)}}
}

// Write writes a summary that fits a pull-request comment, and says what did not fit.
func Write(w io.Writer, s Summary) error {
	var text string
	switch changes := len(s.Pairs) + len(s.Removed) + len(s.Skipped); {
	case changes == 0:
		text = s.heading() + "No package changed.\n" // the action looks for this line
	case changes == 1 && len(s.Pairs) == 1:
		text = s.ofOnePair(false)
		if countLines(text) > linesInSight {
			text = s.ofOnePair(true)
		}
	default:
		text = s.ofManyChanges()
	}
	_, err := io.WriteString(w, text)
	return err
}

func (s Summary) heading() string {
	return "## " + sentence(cmp.Or(s.Title, "Dependency changes")) + "\n\n"
}

func countLines(text string) (n int) {
	for line := range strings.Lines(text) {
		if strings.TrimSpace(line) != "" {
			n++
		}
	}
	return n
}

// finish fits a document into a comment.
func (s Summary) finish(document *part) string {
	text := document.fit(room)
	if missing := document.leftOut(); missing != "" {
		reports := "The full reports, which `--format html` writes,"
		if s.BaseURL != "" {
			reports = linkTo("The full reports", s.BaseURL)
		}
		text += "\n_Left out of this summary: " + missing + ". " + reports + " have them._\n"
	}
	return text
}

// ofOnePair has the findings in sight with their evidence. All else is one click away at most.
func (s Summary) ofOnePair(collapsed bool) string {
	r := s.rows(s.Headlines())[0]
	document := &part{}
	title := linkTo(codeSpan(clip(r.Package.String())), s.link(r.Page)) + " " + versions(r.Subject().Versions)
	document.section("", "").add(forFrame, 0, "## "+title+parenthesis(s.marks(r))+"\n")

	a := account{row: r, summary: s, section: document}
	inSight := r.findings[:min(len(r.findings), findingsInSight)]
	a.listFindings(inSight, forSight)
	if collapsed {
		a.section = document.details(r.contents())
	}
	a.listFindings(r.findings[len(inSight):], forEvidence)
	a.describe()
	return s.finish(document)
}

// contents says what unfolding a pair's details shows.
func (r *row) contents() string {
	if r.abstract == nil {
		return "Details"
	}
	title := "Details: " + r.Load()
	if r.abstract.Notes.Total > 0 {
		title += "; release notes"
	}
	return title
}

func (s Summary) ofManyChanges() string {
	headlines := s.Headlines()
	rows := s.rows(headlines)
	tabled, quiet := divide(rows, headlines)

	document := &part{}
	document.section("", "").add(forFrame, 0, s.heading()+s.totals(headlines)+"\n")
	s.addHeadlines(document, headlines)
	table := document.section("", "") // filled last, with as many rows as there are lines left

	accounts := document
	if len(tabled) > fewRows {
		accounts = document.details("Details of each package in the table")
	}
	for _, r := range tabled {
		s.addAccount(accounts, r, false)
	}
	s.addQuiet(document, quiet, len(rows) <= fewRows)
	s.addSkipped(document)
	s.addRemoved(document)

	const closingLine, headingAndTotals = 1, 2
	taken := closingLine + headingAndTotals + min(len(headlines), findingsInSight)
	for _, child := range document.children {
		if strings.HasPrefix(child.text, "\n<details>") && len(child.leaves(nil)) > 0 {
			taken++
		}
	}
	s.addTable(table, tabled, linesInSight-taken)
	return s.finish(document)
}

// totals is the one line that speaks of all changes.
func (s Summary) totals(headlines []finding.Finding) string {
	var added, reviewed, judged int
	for i := range s.Pairs {
		pair := &s.Pairs[i]
		if pair.IsNew() {
			added++
		}
		if pair.Review != nil {
			judged++
		}
		if pair.Review.Is(report.Reviewed) {
			reviewed++
		}
	}
	var changes []string
	isOfOthers := func(pair finding.Pair) bool { return pair.Package != s.Pairs[0].Package }
	if len(s.Pairs) > 1 && !slices.ContainsFunc(s.Pairs, isOfOthers) {
		changes = append(changes, phrase.Count(len(s.Pairs), "release")+" of one package")
	} else if len(s.Pairs) > 0 {
		changes = append(changes, phrase.Count(len(s.Pairs), "package")+" changed"+parenthesis(tally(added, "new")))
	}
	if len(s.Removed) > 0 {
		changes = append(changes, phrase.Count(len(s.Removed), "package")+" removed")
	}
	if len(s.Skipped) > 0 {
		changes = append(changes, phrase.Count(len(s.Skipped), "change")+" not compared")
	}
	text := commas(changes...) + ". "
	if n := finding.CountNeedingAttention(headlines); n > 0 {
		text += "**" + phrase.CountOf(n, "needs", "need") + " attention.**"
	} else {
		text += "Nothing was found that needs attention."
	}
	if judged > 0 {
		text += " " + phrase.Number(reviewed) + " of " + phrase.Number(len(s.Pairs)) + " reviewed."
	}
	text = strings.TrimSpace(text + " " + s.AdvisoryGaps())
	isUnasked := func(p finding.Pair) bool { return p.Failure == nil && p.Advisories == nil }
	if slices.ContainsFunc(s.Pairs, isUnasked) {
		text += " `--advisories` checks for known vulnerabilities."
	}
	return text
}

// link is the address of a page, or "".
func (s Summary) link(page string) string {
	if s.BaseURL == "" || page == "" {
		return ""
	}
	return s.BaseURL + page
}
