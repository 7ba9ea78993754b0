package web

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"slices"
	"strings"
	"time"

	"diffpress/diff/finding"
	"diffpress/diff/phrase"
	"diffpress/render"
)

// feedLength is how many of the newest reports the feed holds, and how many undated ones
// besides: counted together, a long site's Maven releases would never appear.
const feedLength = 100

type atomFeed struct {
	XMLName xml.Name    `xml:"http://www.w3.org/2005/Atom feed"`
	ID      string      `xml:"id"`
	Title   string      `xml:"title"`
	Updated time.Time   `xml:"updated"`
	Author  string      `xml:"author>name"`
	Links   []atomLink  `xml:"link"`
	Entries []atomEntry `xml:"entry"`
}

type atomEntry struct {
	ID      string    `xml:"id"`
	Title   string    `xml:"title"`
	Updated time.Time `xml:"updated"`
	Link    atomLink  `xml:"link"`
	Summary string    `xml:"summary"`
}

type atomLink struct {
	Rel  string `xml:"rel,attr"`
	Href string `xml:"href,attr"`
}

// feed returns the Atom feed, newest release first. An entry's date is the time at which
// the registry published the newer release, so that no clock changes the bytes. Atom
// demands a date: a release without one gets the start of 1970, and follows the others,
// the last in the manifest first. Unchecked changes have no date either, and come last.
func feed(title, base string, run finding.Run) ([]byte, error) {
	all := run.Pairs
	undated := time.Unix(0, 0).UTC()
	date := func(entry *finding.Pair) time.Time {
		return cmp.Or(publishedAt(entry), undated).Truncate(time.Second)
	}
	var entries []*finding.Pair
	for i, entry := range slices.Backward(all) {
		if entry.Failure == nil {
			entries = append(entries, &all[i])
		}
	}
	slices.SortStableFunc(entries, func(a, b *finding.Pair) int { return date(b).Compare(date(a)) })

	atom := atomFeed{
		ID: base, Title: title, Updated: undated, Author: title,
		Links: []atomLink{{"self", base + feedPath}, {"alternate", base + indexPath}},
	}
	if len(entries) > 0 {
		atom.Updated = date(entries[0])
	}
	held := map[bool]int{}
	for _, entry := range entries {
		dated := !publishedAt(entry).IsZero()
		held[dated]++
		if held[dated] > feedLength {
			continue
		}
		page := base + escapePath(entry.Page)
		atom.Entries = append(atom.Entries, atomEntry{
			ID:      page,
			Title:   render.Visible(entry.Package.String()) + " " + versionsOf(entry).String(),
			Updated: date(entry),
			Link:    atomLink{"alternate", page},
			Summary: feedSummary(entry),
		})
	}
	for _, s := range run.Skipped[:min(len(run.Skipped), feedLength)] {
		if findings := s.Findings(); findings != nil {
			atom.Entries = append(atom.Entries, atomEntry{
				ID:      base + indexPath + "#unchecked-" + fileAnchor(s.Lockfile+" "+s.Package.String()+" "+s.Digest),
				Title:   render.Visible(findings[0].Subjects[0].String()) + " (not compared)",
				Updated: undated,
				Link:    atomLink{"alternate", base + indexPath + "#index:skipped"},
				Summary: strings.TrimSpace(feedFindings(findings)),
			})
		}
	}
	data, err := xml.Marshal(atom)
	return append([]byte(xml.Header), data...), err
}

func feedSummary(entry *finding.Pair) string {
	lines := entry.AllLines()
	load := phrase.Count(lines.Changed(), "line") + " changed; " + phrase.Number(lines.ToRead) + " to read"
	if logic := lines.Logic(); logic < lines.ToRead {
		load += " (" + phrase.Number(logic) + " logic)"
	}
	return strings.Join(append([]string{load}, finding.BeyondLines(&entry.Summary)...), ", ") + "." + feedFindings(entry.Findings())
}

// feedFindings starts a line for each finding that is more than a detail.
func feedFindings(findings []finding.Finding) (text string) {
	for _, found := range findings {
		if found.Level != finding.Detail && found.Level != finding.Unasked {
			text += fmt.Sprintf("\n%s (%s): %s", found.ID, found.Class(), unmarked(found))
		}
	}
	return text
}
