package web

import (
	"math"
	"slices"
	"strings"
	"time"

	"diffpress/diff/finding"
	"diffpress/diff/report"
	"diffpress/diff/signal"
	"diffpress/render"
)

// An indexPair is one row of the index.
type indexPair struct {
	Package   *indexPackage
	Versions  pairVersions
	File      string // the newer side's, if another pair of the package has the same versions
	Page      string
	Published time.Time // of the newer release; zero if no registry told
	Failure   *finding.Failure
	Review    *reviewView // nil where there are no reviews

	Use            string // what a lock file says of the package
	Notes          string // the address of its release notes
	Step           string // "major", "downgrade" or ""
	IDs            string // of its findings, for the filter
	AddsDependency bool
	NeedsAttention bool
	Breaks         int // names that break in the reader's code

	Lines          report.Lines
	Changed, Files int
	Beyond         []string // what the lines to read leave out
	NoFile         string   // said where no file differs
	FilesInside    int
	Bar            []indexBarPart
	Badges         []indexBadge
	Findings       []findingView // those that are spelled out on the row
	High, Notices  int           // signals that are not accepted
}

// An indexBadge stands for a pair's findings of one label and class.
type indexBadge struct {
	Label    string
	Class    string // a level, or "accepted"
	Messages []string
}

// Title gives the badge's messages, one a line.
func (b indexBadge) Title() string { return strings.Join(b.Messages, "\n") }

func newIndexPair(entry *finding.Pair, findings []finding.Finding, group *indexPackage) *indexPair {
	lines := entry.AllLines()
	pair := &indexPair{
		Package: group, Versions: versionsOf(entry), Page: escapePath(entry.Page), Published: publishedAt(entry),
		Lines: lines, Changed: lines.Changed(), Files: entry.Counts.Changed,
		Beyond: finding.BeyondLines(&entry.Summary), Bar: indexBar(lines), Review: newReviewView(&entry.Summary),
		High: entry.Raised(signal.High), Notices: entry.Raised(signal.Notice),
		Use: render.Use(entry.Use), Step: entry.Step(), Notes: entry.Links.Notes, NoFile: entry.NoFileDiffers(), AddsDependency: entry.IsNew(),
	}
	if b := entry.Binaries; b != nil {
		pair.FilesInside = b.Files
	}
	if f := entry.Failure; f != nil {
		pair.Failure = &finding.Failure{
			Cause: render.Visible(f.Cause), Hint: render.Visible(f.Hint), HashConflict: f.HashConflict,
		}
	}
	var ids []string
	for _, found := range findings {
		pair.addBadge(found)
		pair.AddsDependency = pair.AddsDependency || found.ID == signal.NewDependency
		if !found.IsHeadline() {
			continue
		}
		ids = append(ids, found.ID)
		pair.NeedsAttention = pair.NeedsAttention || found.NeedsAttention()
		if found.ID == finding.BreaksYourCode {
			pair.Breaks = entry.Breaks.Used
		}
		// A failure and a rejection have their own places on the row.
		if found.Level == finding.High && found.ID != finding.Failed && found.ID != finding.Rejected {
			pair.Findings = append(pair.Findings, newFindingView(found))
		}
	}
	pair.IDs = strings.Join(slices.Compact(ids), " ")
	return pair
}

func (p *indexPair) addBadge(found finding.Finding) {
	if found.Label == "" {
		return
	}
	class := found.Class()
	if found.ID == finding.Reviewed {
		class = finding.Reviewed
	}
	at := slices.IndexFunc(p.Badges, func(b indexBadge) bool { return b.Label == found.Label && b.Class == class })
	if at < 0 {
		at = len(p.Badges)
		p.Badges = append(p.Badges, indexBadge{Label: found.Label, Class: class})
	}
	p.Badges[at].Messages = append(p.Badges[at].Messages, unmarked(found))
}

// pairVersions names a pair's sides. From is empty for a new dependency, and
// includes the old package's name where that is another.
type pairVersions struct {
	From, To string
	New      bool
}

func versionsOf(entry *finding.Pair) pairVersions {
	from, to := entry.Sides()
	return pairVersions{From: render.Visible(from), To: render.Visible(to), New: entry.IsNew()}
}

func (v pairVersions) String() string {
	switch {
	case v.New:
		return v.To + " (new)"
	case v.From == "" || v.To == "":
		return v.From + v.To
	}
	return v.From + " → " + v.To
}

func publishedAt(entry *finding.Pair) time.Time {
	if entry.To.Facts == nil {
		return time.Time{}
	}
	return entry.To.Facts.Published
}

// An indexBarPart is a stretch of a pair's bar, in thousandths of its length.
type indexBarPart struct {
	Class    string
	X, Width int
}

// indexBar divides the changed lines. Every part that has any gets a least width,
// since the few lines to read among many folded ones are what the bar is for.
func indexBar(lines report.Lines) []indexBarPart {
	const length, least = 1000, 15
	total := lines.Changed()
	code := lines.ToReadByKind.Code
	parts := slices.DeleteFunc([]indexBarPart{
		{Class: "code", Width: lines.Logic()},
		{Class: "derived", Width: code - lines.Logic()},
		{Class: "prose", Width: lines.ToRead - code},
		{Class: "folded", Width: total - lines.ToRead - lines.SetAside},
		{Class: "aside", Width: lines.SetAside},
	}, func(part indexBarPart) bool { return part.Width <= 0 })

	shared := float64(length - least*len(parts))
	passed := 0
	x := 0
	for i := range parts {
		passed += parts[i].Width
		end := least*(i+1) + int(math.Round(shared*float64(passed)/float64(total)))
		parts[i].X, parts[i].Width, x = x, end-x, end
	}
	return parts
}
