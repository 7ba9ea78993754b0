package finding

import (
	"path"
	"strings"

	"diffpress/diff/phrase"
	"diffpress/diff/report"
)

// BeyondLines names what a count of the lines to read leaves out, so that a small number never says
// less than is so. Every presenter that gives the count gives these with it.
func BeyondLines(s *report.Summary) (phrases []string) {
	add := func(n int, one, several string) {
		if n > 0 {
			phrases = append(phrases, phrase.CountOf(n, one, several))
		}
	}
	add(s.AllRepeatedEdits(), "repeated edit", "repeated edits")
	add(s.AllLines().SetAside, "line set aside unread", "lines set aside unread")
	add(s.Counts.Minified, "minified file", "minified files")
	add(s.Counts.ModeOnly, "mode change", "mode changes")
	add(s.Counts.NotCompared, "file not compared", "files not compared")
	add(s.Counts.Moved, "file renamed", "files renamed")
	if b := s.Binaries; b != nil {
		add(b.Opened, "binary opened", "binaries opened")
		add(b.MachineCode, "file of unread machine code", "files of unread machine code")
		add(b.Repacked, "binary only repacked", "binaries only repacked")
		add(b.NotOpened, "binary not opened", "binaries not opened")
	} else {
		add(s.Counts.Binary, "binary file", "binary files")
	}
	return phrases
}

// NoFileDiffers words a pair of which that is so. A gem's specification is none of its files, and may differ all the same.
func (p *Pair) NoFileDiffers() string {
	if p.Declared > 0 {
		return "Only the metadata differs"
	}
	return "No file differs"
}

// ChangedBinaries counts the binaries that differ in more than their packing.
func (p *Pair) ChangedBinaries() int {
	if b := p.Binaries; b != nil {
		return b.Opened + b.NotOpened
	}
	return p.Counts.Binary
}

// Load says in a few words how much logic changed, and the weightiest thing that this number leaves out.
func (p *Pair) Load() string {
	if p.Failure != nil {
		return ""
	}
	lines := p.AllLines()
	const short = 100 // lines, beside which lesser things are worth a word
	isShort := lines.Logic() <= short
	isNone := lines.Logic() == 0
	var beside []string
	for _, other := range []struct {
		name   string
		counts bool
	}{
		{"binaries", p.ChangedBinaries() > 0},
		{"unread files", p.Counts.NotCompared > 0},
		{"minified", isShort && !isNone && p.Counts.Minified > 0},
		{"types", isNone && lines.CodeByKind.Types > 0},
		{"repeated edits", isShort && p.AllRepeatedEdits() > 0},
		{"data", isNone && lines.CodeByKind.Data > 0},
		{"other files", isShort && lines.SetAside+p.Counts.Moved+p.Counts.ModeOnly > 0},
	} {
		if other.counts {
			beside = append(beside, other.name)
		}
	}
	text := phrase.Count(lines.Logic(), "line") + " of logic changed"
	switch {
	case isNone && beside == nil:
		return "no logic changed"
	case isNone:
		return "changes in " + beside[0] + ", 0 lines of logic"
	case beside == nil:
		return text
	}
	return text + ", and " + beside[0]
}

// otherFiles tells of the files of a release that another machine may install.
func otherFiles(p *Pair) []Finding {
	if p.Use.OtherFiles == 0 {
		return nil
	}
	text := "The lock file allows " + phrase.Quote(p.To.File) + ", which was compared, and " +
		phrase.CountOf(p.Use.OtherFiles, "other file, which was not.", "other files, which were not.")
	return []Finding{{ID: "other-files", Level: Detail, Text: text}}
}

// inside tells of what the changed binaries hold, and names those that stayed closed.
func inside(p *Pair) []Finding {
	b := p.Binaries
	if b == nil || b.Files+b.NotOpened == 0 {
		return nil
	}
	found := Finding{ID: "inside", Level: Detail}
	if b.Files > 0 {
		found.Text = phrase.Count(b.Lines.Changed(), "line") + " changed in " + phrase.Count(b.Files, "file") + " inside binaries."
	}
	if b.NotOpened > 0 {
		var names []string
		for _, closed := range b.Closed {
			names = append(names, path.Base(closed))
		}
		found.Text = strings.TrimSpace(found.Text + " Not opened: " + phrase.QuotedSeries(names, b.NotOpened) + ".")
		found.Section = "inside"
	}
	return []Finding{found}
}

// Builds is the id of the remark on whether the built files follow from their sources.
const Builds = "builds"

// builds says whether the built files follow from their sources.
func builds(p *Pair) []Finding {
	counts := p.Builds
	if counts.Files == 0 {
		return nil
	}
	files := phrase.Count(counts.Files, "built file")
	found := Finding{ID: Builds, Level: Detail, Text: "The sources explain what changed in " + files + "."}
	if counts.Places+counts.NotTraced > 0 {
		found.Text = "The sources do not explain all that changed in " + files + "."
		found.Section = "builds"
	}
	return []Finding{found}
}
