package web

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"time"

	"diffpress/diff/outline"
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
	Failure   *render.Failure
	Review    *reviewView // nil where there are no reviews
	Origin    *answer     // nil where it was not asked for

	Breaks         outline.Counts
	Lines          report.Lines
	Changed, Files int
	Beyond         []string // what the lines to read leave out
	FilesInside    int
	Closed         string // names the binaries that were not opened
	Bar            []indexBarPart
	Badges         []indexBadge
	High, Notices  int // signals that are not accepted
}

// An indexBadge stands for a pair's signals of one name and class.
type indexBadge struct {
	ID       string
	Class    string // "high", "notice" or "accepted"
	Messages []string
}

// Title gives the badge's messages, one a line.
func (b indexBadge) Title() string { return strings.Join(b.Messages, "\n") }

func newIndexPair(entry *render.Entry, group *indexPackage) *indexPair {
	lines := entry.AllLines()
	pair := &indexPair{
		Package: group, Versions: versionsOf(entry), Page: escapePath(entry.Page), Published: publishedAt(entry),
		Lines: lines, Changed: lines.Changed(), Files: entry.Counts.Changed,
		Beyond: alsoToRead(entry), Bar: indexBar(lines), Review: newReviewView(&entry.Summary),
		High: entry.Raised(signal.High), Notices: entry.Raised(signal.Notice), Breaks: entry.Breaks,
	}
	if b := entry.Binaries; b != nil {
		pair.FilesInside = b.Files
		pair.Closed = stayedClosed(b)
	}
	if o := entry.Origin; o != nil {
		pair.Origin = &answer{Topic: render.OriginVerdict(o), Text: originText(o), Class: originClass(&entry.Summary)}
	}
	if f := entry.Failure; f != nil {
		pair.Failure = &render.Failure{
			Cause: render.Visible(f.Cause), Hint: render.Visible(f.Hint), HashConflict: f.HashConflict,
		}
	}
	for _, s := range entry.Signals {
		class := signalClass(s)
		message := s.Message
		if s.Accepted != "" {
			message += " Accepted: " + s.Accepted
		}
		at := slices.IndexFunc(pair.Badges, func(b indexBadge) bool { return b.ID == s.ID && b.Class == class })
		if at < 0 {
			at = len(pair.Badges)
			pair.Badges = append(pair.Badges, indexBadge{ID: s.ID, Class: class})
		}
		pair.Badges[at].Messages = append(pair.Badges[at].Messages, message)
	}
	return pair
}

// BreaksInWords is the line that the pair's own page gives.
func (p *indexPair) BreaksInWords() string { return render.Breaks(p.Breaks) }

// pairVersions names a pair's sides. From is empty for a new dependency, and
// includes the old package's name where that is another.
type pairVersions struct {
	From, To string
	New      bool
}

func versionsOf(entry *render.Entry) pairVersions {
	from := cmp.Or(entry.From.Version, entry.From.File)
	to := cmp.Or(entry.To.Version, entry.To.File)
	if from == to && entry.From.File != entry.To.File { // two artifacts of one release
		from, to = entry.From.File, entry.To.File
	}
	if old := entry.From.Package; from != "" && old.Name != "" && old != entry.Package {
		from = old.Name + " " + from
	}
	return pairVersions{From: render.Visible(from), To: render.Visible(to), New: from == "" && entry.Failure == nil}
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

func publishedAt(entry *render.Entry) time.Time {
	if entry.To.Facts == nil {
		return time.Time{}
	}
	return entry.To.Facts.Published
}

// alsoToRead names what there is to look at besides the lines to read,
// so that a small number never says less than is so.
func alsoToRead(entry *render.Entry) (also []string) {
	if edits := entry.AllRepeatedEdits(); edits > 0 {
		also = append(also, render.Count(edits, "repeated edit"))
	}
	return append(also, beyondLines(entry)...)
}

// beyondLines names the changes that are neither among the lines to read nor proved by a fold.
func beyondLines(entry *render.Entry) (beyond []string) {
	for _, part := range []struct {
		n           int
		noun, after string
	}{
		{entry.AllLines().SetAside, "line", " set aside"},
		{entry.Counts.Minified, "minified file", ""},
		{entry.Counts.ModeOnly, "mode change", ""},
		{entry.Counts.NotCompared, "file", " not compared"},
		{entry.Counts.Moved, "file", " renamed"},
	} {
		if part.n > 0 {
			beyond = append(beyond, render.Count(part.n, part.noun)+part.after)
		}
	}
	return append(beyond, render.Binaries(&entry.Summary)...)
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
