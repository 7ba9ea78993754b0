// Package markdown writes the summary: all that a pull request changes, in one comment.
package markdown

import (
	"cmp"
	"io"
	"strings"
	"time"

	"diffpress/diff/finding"
	"diffpress/diff/phrase"
	"diffpress/diff/report"
	"diffpress/diff/signal"
	"diffpress/render"
)

// markdownRoom is counted in bytes, which are never fewer than characters. It leaves
// some of a pull-request comment's 65,536 for the closing note and for a bot's own words.
const markdownRoom = 64_000

// A Summary is what a Markdown summary covers: one pair, or a whole upgrade.
type Summary struct {
	finding.Run
	Abstracts []*Abstract // by pair; nil for one that failed
	Title     string
	BaseURL   string    // of the site, if it has one
	Now       time.Time // from which releases have their age; zero for none
}

// An Entry is a pair with what only a summary needs of it. A pair that failed has no Abstract.
type Entry struct {
	finding.Pair
	Abstract *Abstract
}

// OfReport returns the summary of one report that has no page.
func OfReport(r *report.Report) Summary {
	return Summary{Run: finding.Run{Pairs: []finding.Pair{render.NewEntry(r, "")}}, Abstracts: []*Abstract{NewAbstract(r)}}
}

// Write writes a summary that fits a pull-request comment, and says what did not fit. In sight are
// a line of totals and a row for each package. Nothing from a package becomes markup, a link or a mention.
func Write(w io.Writer, d Summary) error {
	document := &part{}
	rows := d.rows()
	if len(d.Pairs) == 1 && len(d.Removed)+len(d.Skipped) == 0 && d.Pairs[0].Failure == nil {
		document.add(forHeadline, "## "+d.name(rows[0], codeSpan)+" "+step(rows[0].Entry, codeSpan)+"\n")
		d.describe(document, rows[0], true)
	} else {
		d.describeUpgrade(document, rows)
	}
	text, leftOut := document.fit(markdownRoom)
	if len(leftOut) > 0 {
		text += "\n---\n\n**Left out to fit a comment:** " + strings.Join(leftOut, ", ") + ". The full reports have them.\n"
	}
	_, err := io.WriteString(w, text)
	return err
}

func (d Summary) describeUpgrade(document *part, rows []*row) {
	document.add(forHeadline, "## "+sentence(cmp.Or(d.Title, "Dependency changes"))+"\n\n"+d.totals()+"\n")
	d.addTable(document, rows)
	if len(d.Skipped) > 0 {
		title := "<b>" + phrase.Count(len(d.Skipped), "package") + " changed, and cannot be compared</b>"
		skipped := document.details(title).list("\n", "", "skipped package")
		for _, s := range d.Skipped {
			name := strings.TrimSpace(s.Package.Name + " " + s.Version)
			text := sentence(s.Reason)
			if all := s.Findings(); len(all) > 0 {
				text = findingText(all[0], "")
			}
			skipped.add(forAlarms, "- "+codeSpan(clip(name, 0))+": "+text+"\n")
		}
	}
	for _, r := range rows {
		d.describe(document.details(d.label(r, codeTag)+" "+step(r.Entry, codeTag)), r, false)
	}
	removed := document.details(phrase.Count(len(d.Removed), "package")+" removed").list("\n", "", "removed package")
	for _, r := range d.Removed {
		removed.share(signalWeight, 1, "- "+codeSpan(clip(r.Package.Name+" "+r.Version, 0))+"\n")
	}
}

// totals is the one line that speaks of all pairs.
func (d Summary) totals() string {
	if len(d.Pairs)+len(d.Removed)+len(d.Skipped) == 0 {
		return "No package changed."
	}
	var changed, added, failed, lines, logic, high, notices, breaking, unread, reviewed int
	keepsReviews := false
	for i := range d.Pairs {
		switch pair := (&Entry{Pair: d.Pairs[i]}); {
		case pair.Failure != nil:
			failed++
		default:
			if isNothing(pair.From) {
				added++
			} else if changed++; pair.Breaks.Breaking > 0 {
				breaking++
			} else if !isWhollyRead(pair) {
				unread++
			}
			lines = lines + pair.AllLines().Changed()
			logic = logic + pair.AllLines().Logic()
			high = high + pair.Raised(signal.High)
			notices = notices + pair.Raised(signal.Notice)
			keepsReviews = keepsReviews || pair.Review != nil
			if pair.Review.Is(report.Reviewed) {
				reviewed++
			}
		}
	}
	parts := []string{"**Packages:** " + tally(share{changed, "changed"}, share{added, "new"}, share{len(d.Removed), "removed"},
		share{len(d.Skipped), "**skipped**"}, share{failed, "**not compared**"})}
	if changed+added > 0 {
		parts = append(parts, "**Logic to read:** "+phrase.Count(logic, "line")+" of "+phrase.Number(lines)+" changed",
			"**Signals:** "+cmp.Or(commas(tally(share{high, "**high**"}), some(notices, "notice")), "none"))
	}
	if changed > 0 {
		parts = append(parts, "**Breaking:** "+cmp.Or(some(breaking, "package"), "none found")+
			parenthesis(tally(share{unread, "not wholly read"})))
	}
	if keepsReviews {
		parts = append(parts, "**Reviewed:** "+phrase.Number(reviewed)+" of "+phrase.Number(len(d.Pairs)))
	}
	return strings.Join(parts, " · ")
}
