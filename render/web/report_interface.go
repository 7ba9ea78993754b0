package web

import (
	"cmp"
	"strings"

	"diffpress/diff"
	"diffpress/diff/outline"
	"diffpress/diff/phrase"
	"diffpress/render"
	"diffpress/render/web/internal/sheet"
)

// What a page shows of an interface. It counts the rest, which report.json has.
const (
	openBreaks       = 6    // rows
	openSignatures   = 2    // rows that start with an example shown
	openNotes        = 2    // sentences
	namesInRow       = 4    // while it is closed
	mostBreaks       = 200  // rows
	mostSignatures   = 400  // on the page
	mostNames        = 500  // in one list
	mostDeclarations = 1000 // of one file
)

// An interfaceView is what templates/report/interface.html is given.
type interfaceView struct {
	outline.Counts
	Breaks                shortList[interfaceRow]
	Deprecations, Changes interfaceList
	Additions             interfaceList
	Notes                 shortList[string]

	files *reportFiles
	room  int // for signatures
}

// An interfaceRow is like changes that break, or like ones that may.
type interfaceRow struct {
	Subject, Text, Object string
	Names                 shortList[string] // of several entries, without what they have in common
	UsedAt, MaybeUsedAt   shortList[sheet.Link]
	Use                   string // "used", "called" or "passed"
	MayBreak              bool
	Open                  bool
	interfaceList
}

type interfaceList struct {
	entries []interfaceEntry
	first   int // how many stand in the open
	Count   int
}

// Entries returns the list as a page cuts it.
func (l interfaceList) Entries() shortList[interfaceEntry] {
	list := shorten(l.entries, cmp.Or(l.first, mostNames), mostNames)
	list.Count = l.Count
	return list
}

type interfaceEntry struct {
	Name, Kind, Href    string
	Deprecated          bool
	Signatures          []interfaceSignature
	UsedAt, MaybeUsedAt shortList[sheet.Link]
}

type interfaceSignature struct {
	Side  string
	Link  sheet.Link
	Parts []outline.Part
}

func interfaceSection(f *reportFiles) any {
	for _, card := range f.Cards {
		card.addDeclarations()
	}
	found := &f.report.Interface
	v := &interfaceView{Counts: f.report.Breaks, files: f, room: mostSignatures}
	var notes []string
	for _, note := range found.Notes {
		notes = append(notes, render.Visible(note))
	}
	v.Notes = shorten(notes, openNotes, len(notes))
	var rows []interfaceRow
	groups := found.Groups()
	for i, g := range groups[:min(len(groups), mostBreaks)] {
		row := v.newRow(g)
		row.Open = i < openSignatures && g.Entries[0].Change == outline.Changed
		if row.Open {
			row.first = 1
		}
		rows = append(rows, row)
	}
	v.Breaks = shorten(rows, openBreaks, mostBreaks)
	v.Breaks.Count = len(groups)
	for i := range found.Entries {
		switch e := &found.Entries[i]; {
		case e.Breaking, e.MayBreak:
		case e.Change == outline.Added:
			v.add(&v.Additions, e)
		case e.Deprecated:
			v.add(&v.Deprecations, e)
		default:
			v.add(&v.Changes, e)
		}
	}
	if len(found.Entries)+len(notes) == 0 {
		return nil
	}
	return v
}

func (v *interfaceView) newRow(g outline.Group) interfaceRow {
	row := interfaceRow{
		Subject: render.Visible(g.Subject), Text: g.Text, Object: render.Visible(g.Object),
		MayBreak: g.MayBreak, Use: "used", UsedAt: ownLinks(g.UsedAt), MaybeUsedAt: ownLinks(g.MaybeUsedAt),
	}
	var names []string
	for _, e := range g.Entries {
		v.add(&row.interfaceList, e)
		names = append(names, render.Visible(strings.TrimLeft(strings.TrimPrefix(e.Name, g.Object), ".:")))
	}
	if len(names) > 1 {
		row.Names = shorten(names, namesInRow, namesInRow)
	}
	if g.PassedAt != nil {
		row.UsedAt = ownLinks(g.PassedAt)
		row.Use = "passed"
	} else if g.Reason.Parameter != "" {
		row.Use = "called"
	}
	return row
}

func (v *interfaceView) add(list *interfaceList, e *outline.Entry) {
	list.Count++
	if list.Count > mostNames {
		return
	}
	shown := interfaceEntry{
		Name: render.Visible(e.Name), Kind: e.Kind, Href: v.files.link(e.Place).Href(),
		Deprecated: e.Deprecated, UsedAt: ownLinks(e.UsedAt), MaybeUsedAt: ownLinks(e.MaybeUsedAt),
	}
	saysMore := e.New != "" || !strings.HasSuffix(e.Name, e.Old) // than the name does
	if v.room > 0 && saysMore && (e.Breaking || e.MayBreak || e.Change == outline.Changed) {
		v.room--
		for side, parts := range e.Marked() {
			for i := range parts {
				lines := strings.Split(parts[i].Text, "\n")
				for at, line := range lines {
					lines[at] = render.Visible(line)
				}
				parts[i].Text = strings.Join(lines, "\n")
			}
			if place := [...]diff.Place{cmp.Or(e.OldPlace, e.Place), e.Place}[side]; parts != nil {
				shown.Signatures = append(shown.Signatures, interfaceSignature{diff.Side(side).String(), v.files.link(place), parts})
			}
		}
	}
	list.entries = append(list.entries, shown)
}

// ownLinks names places in the user's own code, which is not on the page.
func ownLinks(places []diff.Place) shortList[sheet.Link] {
	const most = 100
	var links []sheet.Link
	seen := map[diff.Place]bool{}
	for _, place := range places {
		if !seen[place] {
			seen[place] = true
			links = append(links, sheet.Link{Name: render.Visible(place.Path), Line: place.Line})
		}
	}
	return shorten(links, 4, most)
}

// A cardDeclaration is a name, a change and a line, which is on the old side only for a removal.
type cardDeclaration [3]any

func (c *fileCard) addDeclarations() {
	all := c.file.Declarations
	for _, d := range all[:min(len(all), mostDeclarations)] {
		c.Declarations = append(c.Declarations, cardDeclaration{render.Visible(d.Name), d.Change, d.Line})
	}
	if len(all) > mostDeclarations {
		c.fact("The file list names the first %s of its %s changed declarations.",
			phrase.Number(mostDeclarations), phrase.Number(len(all)))
	}
}
