package web

import (
	"cmp"
	"slices"
	"strings"

	"diffpress/diff"
	"diffpress/diff/inside"
	"diffpress/diff/phrase"
	"diffpress/diff/view"
	"diffpress/render"
	"diffpress/render/web/internal/sheet"
)

// How many files the section lists at once, and at all. report.json has every one.
const (
	closedShown    = 4
	binariesListed = 2000
)

// reportInside is the section on the binaries that have no lines to show.
type reportInside struct {
	Closed   shortList[closedFile]
	Repacked shortList[repackedFile]
}

type closedFile struct {
	Link   sheet.Link
	Reason string
}

// A repackedFile has no card, but keeps its anchor.
type repackedFile struct{ ID, Path string }

func insideSection(f *reportFiles) any {
	if f.whole.Binaries == nil {
		return nil
	}
	var known, unknown []closedFile // the latter are mostly fonts and icons
	for _, card := range f.byFile {
		f.describeOpening(card)
		if file := card.file; file.NotOpened != "" && (file.New != nil || file.ComparedWith == "") {
			list := &known
			if view.FormatOf(cmp.Or(file.New, file.Old).File).Name == "" {
				list = &unknown
			}
			*list = append(*list, closedFile{f.link(diff.Place{Path: file.Path()}), render.Visible(file.NotOpened)})
		}
	}
	closed := append(known, unknown...)
	repacked := make([]repackedFile, len(f.repacked))
	for i, file := range f.repacked {
		repacked[i] = repackedFile{fileAnchor(file.Path()), render.Visible(file.Path())}
	}
	if len(closed)+len(repacked) == 0 {
		return nil
	}
	listed := shortList[repackedFile]{Rest: repacked[:min(len(repacked), binariesListed)], Count: len(repacked)}
	return reportInside{shorten(closed, closedShown, binariesListed), listed}
}

// describeOpening says on a card what a view leaves out, or what became of a binary.
func (f *reportFiles) describeOpening(card *fileCard) {
	switch file := card.file; {
	case file.NotOpened != "":
		card.badge("not opened", "notice")
		card.fact("Not opened: %s.", file.NotOpened)
	case file.View() != "":
		card.badge(file.View(), "")
		card.fact("%s", view.LeavesOut(file.View()))
	case strings.HasSuffix(file.Path(), inside.OtherName):
		card.fact("These bytes are stored in the file, but are no part of its content.")
	case strings.HasSuffix(file.Path(), inside.PackingName):
		card.fact("The two files differ in this, beside what they hold.")
	case file.SameContent() || file.Opened == "":
	case file.New == nil && file.ComparedWith != "":
		card.Folded = "compared with " + render.Visible(file.ComparedWith)
	case file.Opened == inside.Same:
		card.Folded = "only its packing differs"
	default:
		card.Folded = "opened: " + phrase.Count(f.filesUnder(file.Path()+inside.Separator), "changed file") + " inside"
		if file.ComparedWith != "" {
			card.fact("Its members are compared with those of %s.", file.ComparedWith)
		}
	}
	if card.file.ModeChanged() {
		card.Folded = ""
	}
}

// filesUnder counts the cards whose paths start with prefix, which ends in a slash.
func (f *reportFiles) filesUnder(prefix string) int {
	first := func(path string) int {
		at, _ := slices.BinarySearchFunc(f.byFile, path, func(c *fileCard, path string) int {
			return strings.Compare(c.file.Path(), path)
		})
		return at
	}
	return first(prefix[:len(prefix)-1]+"0") - first(prefix) // "0" follows the slash
}
