package render

import (
	"cmp"
	"io"
	"strings"
	"time"

	"diffpress/diff/report"
	"diffpress/diff/signal"
)

// markdownRoom is counted in bytes, which are never fewer than characters. It leaves
// some of a pull-request comment's 65,536 for the closing note and for a bot's own words.
const markdownRoom = 64_000

// A Digest is what a Markdown summary covers: one pair, or a whole upgrade.
type Digest struct {
	Index   // whose entries have their abstracts
	Title   string
	BaseURL string    // of the site, if it has one
	Now     time.Time // from which releases have their age; zero for none
}

// DigestOf returns the digest of one report that has no page.
func DigestOf(r *report.Report) Digest {
	entry := NewEntry(r.Summary, "")
	entry.Abstract = NewAbstract(r)
	return Digest{Index: Index{Entries: []Entry{entry}}}
}

// Markdown writes a summary that fits a pull-request comment, and says what did not fit. In sight are
// a line of totals and a row for each package. Nothing from a package becomes markup, a link or a mention.
func Markdown(w io.Writer, d Digest) error {
	document := &part{}
	rows := d.rows()
	if len(d.Entries) == 1 && len(d.Removed)+len(d.Skipped) == 0 && d.Entries[0].Failure == nil {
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

func (d Digest) describeUpgrade(document *part, rows []*row) {
	document.add(forHeadline, "## "+sentence(cmp.Or(d.Title, "Dependency changes"))+"\n\n"+d.totals()+"\n")
	d.addTable(document, rows)
	if len(d.Skipped) > 0 {
		title := "<b>" + Count(len(d.Skipped), "package") + " changed, and cannot be compared</b>"
		skipped := document.details(title).list("\n", "", "skipped package")
		for _, s := range d.Skipped {
			name := strings.TrimSpace(s.Package.Name + " " + s.Version)
			skipped.add(forAlarms, "- "+codeSpan(clip(name, 0))+": "+sentence(s.Reason)+"\n")
		}
	}
	for _, r := range rows {
		d.describe(document.details(d.label(r, codeTag)+" "+step(r.Entry, codeTag)), r, false)
	}
	removed := document.details(Count(len(d.Removed), "package")+" removed").list("\n", "", "removed package")
	for _, r := range d.Removed {
		removed.share(signalWeight, 1, "- "+codeSpan(clip(r.Package.Name+" "+r.Version, 0))+"\n")
	}
}

// totals is the one line that speaks of all pairs.
func (d Digest) totals() string {
	if len(d.Entries)+len(d.Removed)+len(d.Skipped) == 0 {
		return "No package changed."
	}
	var changed, added, failed, lines, logic, high, notices, breaking, unread, reviewed int
	keepsReviews := false
	for i := range d.Entries {
		switch pair := &d.Entries[i]; {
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
		parts = append(parts, "**Logic to read:** "+Count(logic, "line")+" of "+Number(lines)+" changed",
			"**Signals:** "+cmp.Or(commas(tally(share{high, "**high**"}), some(notices, "notice")), "none"))
	}
	if changed > 0 {
		parts = append(parts, "**Breaking:** "+cmp.Or(some(breaking, "package"), "none found")+
			parenthesis(tally(share{unread, "not wholly read"})))
	}
	if keepsReviews {
		parts = append(parts, "**Reviewed:** "+Number(reviewed)+" of "+Number(len(d.Entries)))
	}
	return strings.Join(parts, " · ")
}
