package render

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"diffpress/content/ecosystem"
	"diffpress/content/tree"
	"diffpress/diff/report"
	"diffpress/diff/signal"
)

// markdownRoom is counted in bytes, which are never fewer than characters. It leaves
// some of a pull-request comment's 65,536 for the closing note and for a bot's own words.
const markdownRoom = 64_000

// The order in which content gets room.
const (
	forHeadline = iota
	forFailures
	forHighSignals
	forOverview
	forNotices
	forLockfile
	forLedger
	forBuilds
	forMetadata
	forEdits
	forExcerpts // and on, so that each pair shows a file before any shows two
)

// A Digest is what a Markdown summary covers: one pair, or a whole upgrade.
type Digest struct {
	Index   // whose entries have their abstracts
	Title   string
	BaseURL string // of the site, if it has one
}

// DigestOf returns the digest of one report that has no page.
func DigestOf(r *report.Report) Digest {
	entry := NewEntry(r.Summary, "")
	entry.Abstract = NewAbstract(r)
	return Digest{Index: Index{Entries: []Entry{entry}}}
}

// link is the address of a pair's page, or "".
func (d Digest) link(pair *Entry) string {
	if d.BaseURL == "" || pair.Failure != nil {
		return ""
	}
	return d.BaseURL + pair.Page
}

// Markdown writes a summary that fits a pull-request comment, and says what did not fit.
// Nothing from a package becomes markup, a link or a mention.
func Markdown(w io.Writer, d Digest) error {
	document := &part{}
	if len(d.Entries) == 1 && len(d.Removed)+len(d.Skipped) == 0 && d.Entries[0].Failure == nil {
		d.describePair(document, &d.Entries[0], true)
	} else {
		describeUpgrade(document, d)
	}
	text, leftOut := document.fit(markdownRoom)
	if len(leftOut) > 0 {
		text += "\n---\n\n**Left out to fit a comment:** " + strings.Join(leftOut, ", ") + ". The full reports have them.\n"
	}
	_, err := io.WriteString(w, strings.TrimLeft(text, "\n"))
	return err
}

func describeUpgrade(document *part, d Digest) {
	var compared, failed []*Entry
	for i := range d.Entries {
		if pair := &d.Entries[i]; pair.Failure != nil {
			failed = append(failed, pair)
		} else {
			compared = append(compared, pair)
		}
	}
	slices.SortStableFunc(compared, func(a, b *Entry) int {
		return cmp.Or(b.Raised(signal.High)-a.Raised(signal.High), min(b.Raised(signal.Notice), 1)-min(a.Raised(signal.Notice), 1))
	})
	document.add(forHeadline, 1, "headline", "## "+sentence(cmp.Or(d.Title, "Dependency changes"))+"\n\n"+upgradeHeadline(d, compared, len(failed))+"\n")

	failures := document.section("\n### Not compared\n\n", "")
	for _, pair := range failed {
		rank, warning := forFailures, ""
		if pair.Failure.HashConflict {
			rank, warning = forHeadline, "**The content does not match its hash.** "
		}
		failures.add(rank, 1, "failure", fmt.Sprintf("- %s: %s%s\n", d.pairName(pair), warning, codeSpan(clipTo(pair.Failure.Cause, 3*excerptWidth))))
	}

	table := document.section("\n| Package | From | To | Lines changed | To read | Signals |\n|---|---|---|--:|--:|---|\n", "")
	for _, pair := range compared {
		table.add(forOverview, 1, "table row", fmt.Sprintf("| %s | %s | %s | %s | %s | %s |\n",
			linkTo(codeCell(packageName(pair.Package)), d.link(pair)), versionName(pair.From, codeCell), versionName(pair.To, codeCell),
			Number(pair.Lines.Changed()), Number(pair.Lines.ToRead)+brief(pair), signalTally(pair)))
	}

	removed := document.section("\n### Removed\n\n", "")
	for _, r := range d.Removed {
		removed.add(forLockfile, 1, "removed package", "- "+codeSpan(clip(packageName(r.Package)+" "+r.Version, 0))+"\n")
	}
	skipped := document.section("\n### Skipped\n\n", "")
	for _, s := range d.Skipped {
		name := strings.TrimSpace(packageName(s.Package) + " " + s.Version)
		skipped.add(forNotices, 1, "skipped package", "- "+codeSpan(clip(name, 0))+": "+sentence(s.Reason)+"\n")
	}
	for _, pair := range compared {
		d.describePair(document, pair, false)
	}
}

func upgradeHeadline(d Digest, compared []*Entry, failed int) string {
	if len(d.Entries)+len(d.Removed)+len(d.Skipped) == 0 {
		return "No package changed."
	}
	all := &Entry{}
	added := 0
	for _, pair := range compared {
		all.Lines.Added += pair.Lines.Added
		all.Lines.Deleted += pair.Lines.Deleted
		all.Lines.ToRead += pair.Lines.ToRead
		all.Lines.SetAside += pair.Lines.SetAside
		all.Counts.Binary += pair.Counts.Binary
		all.Counts.ModeOnly += pair.Counts.ModeOnly
		all.Counts.NotCompared += pair.Counts.NotCompared
		all.Counts.Minified += pair.Counts.Minified
		all.Signals = append(all.Signals, pair.Signals...)
		if isNothing(pair.From) {
			added++
		}
	}
	headline := "**Packages:** " + tally(
		share{len(compared) - added, "changed"}, share{added, "new"}, share{len(d.Removed), "removed"},
		share{len(d.Skipped), "skipped"}, share{failed, "**not compared**"}) + "."
	if len(compared) == 0 {
		return headline
	}
	return fmt.Sprintf("%s **Signals:** %s. **Lines:** %s changed, %s to read%s.",
		headline, signalTally(all), Number(all.Lines.Changed()), Number(all.Lines.ToRead), brief(all))
}

// A share is a number of things of one sort.
type share struct {
	amount int
	label  string
}

// tally lists the shares that are not zero.
func tally(shares ...share) string {
	var listed []string
	for _, s := range shares {
		if s.amount > 0 {
			listed = append(listed, Number(s.amount)+" "+s.label)
		}
	}
	return strings.Join(listed, ", ")
}

func signalTally(pair *Entry) string {
	high, notice := pair.Raised(signal.High), pair.Raised(signal.Notice)
	return cmp.Or(tally(share{high, "**high**"}, share{notice, "notice"}, share{len(pair.Signals) - high - notice, "accepted"}), "none")
}

// brief qualifies a count of lines to read by what that count does not cover.
func brief(pair *Entry) string {
	var beside []string
	if n := pair.Lines.SetAside; n > 0 {
		beside = append(beside, Number(n)+" set aside")
	}
	if n := unshownFiles(pair.Counts); n > 0 {
		beside = append(beside, Count(n, "file")+" without readable lines")
	}
	if beside == nil {
		return ""
	}
	return " (and " + strings.Join(beside, ", ") + ")"
}

func unshownFiles(c report.FileCounts) int { return c.Binary + c.ModeOnly + c.NotCompared + c.Minified }

func isNothing(r tree.Release) bool { return r.Version == "" && r.File == "" }

func packageName(p tree.Package) string {
	if p.Ecosystem == ecosystem.Local || p.Ecosystem == "" {
		return clip(cmp.Or(p.Name, "package"), 0)
	}
	return clip(p.String(), 0)
}

func versionName(r tree.Release, code func(string) string) string {
	if isNothing(r) {
		return "none"
	}
	return code(clip(cmp.Or(r.Version, r.File), 0))
}

func (d Digest) pairName(pair *Entry) string {
	name := linkTo(codeSpan(packageName(pair.Package)), d.link(pair))
	switch {
	case isNothing(pair.To):
		return name
	case isNothing(pair.From):
		return name + " " + versionName(pair.To, codeSpan) + " (new)"
	}
	return name + " " + versionName(pair.From, codeSpan) + " → " + versionName(pair.To, codeSpan)
}
