package web

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"diffpress/diff"
	"diffpress/diff/inside"
	"diffpress/diff/report"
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
	opened := f.whole.Binaries
	if opened == nil {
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
	f.answerInside(opened)
	if len(closed)+len(repacked) == 0 {
		return nil
	}
	listed := shortList[repackedFile]{Rest: repacked[:min(len(repacked), binariesListed)], Count: len(repacked)}
	return reportInside{shorten(closed, closedShown, binariesListed), listed}
}

func (f *reportFiles) answerInside(opened *report.Binaries) {
	line := answer{Topic: "Inside"}
	if opened.Files > 0 {
		line.Text = fmt.Sprintf("%s changed in %s inside binaries, with %s to read. ",
			render.Count(opened.Lines.Changed(), "line"), render.Count(opened.Files, "file"),
			render.Number(opened.Lines.ToRead))
	}
	if opened.NotOpened > 0 {
		line.Text = line.Text + stayedClosed(opened)
		line.Href = "#inside"
	}
	line.Text = strings.TrimSuffix(line.Text, ". ")
	if line.Text != "" {
		f.answer(line)
	}
}

// stayedClosed names the first binaries that were not opened, without their folders, if there are any.
func stayedClosed(b *report.Binaries) string {
	if b.NotOpened == 0 {
		return ""
	}
	var names []string
	for _, closed := range b.Closed {
		names = append(names, render.Visible(path.Base(closed)))
	}
	text := "Not opened: " + strings.Join(names, ", ")
	if more := b.NotOpened - len(names); more > 0 {
		text += " and " + render.Number(more) + " more"
	}
	return text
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
	case file.SameContent() || file.Opened == "":
	case file.New == nil && file.ComparedWith != "":
		card.Folded = "compared with " + render.Visible(file.ComparedWith)
	case file.Opened == diff.Same:
		card.Folded = "only its packing differs"
		if file.ComparedWith != "" {
			card.Folded += " from " + render.Visible(file.ComparedWith)
		}
	default:
		card.Folded = "opened: " + render.Count(f.filesUnder(file.Path()+inside.Separator), "changed file") + " inside"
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
