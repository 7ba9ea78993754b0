package render

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize"

	"diffpress/diff/meta"
	"diffpress/diff/signal"
)

// describePair adds all that is said of one pair. Unless it is alone, what follows its signals is collapsed.
func (d Digest) describePair(document *part, pair *Entry, alone bool) {
	heading, ledgerRank := "\n### ", forLedger
	if alone {
		heading, ledgerRank = "## ", forHeadline
	}
	section := document.section(heading+d.pairName(pair)+"\n", "")
	section.add(ledgerRank, 1, "ledger", "\n"+ledger(pair)+"\n")

	title := func(text string) string {
		if alone {
			return "\n### " + text + "\n\n"
		}
		return "\n**" + text + "**\n\n"
	}
	signals := section.section("\n", "")
	if alone {
		signals.text = title("Signals")
		if len(pair.Signals) == 0 {
			signals.add(forHeadline, 1, "headline", "None was raised.\n")
		}
	}
	for _, s := range pair.Signals {
		if s.Reaches(signal.High) {
			signals.add(forHighSignals, 1, "high signal", signalLine(s))
		} else {
			signals.add(forNotices, 1, "other signal", signalLine(s))
		}
	}

	if !alone {
		section = section.section("\n<details><summary>Metadata and first lines to read</summary>\n", "\n</details>\n")
	}
	describeBuilds(section.section(title("Only in the builds"), ""), pair)
	describeMetadata(section.section(title("Metadata"), ""), pair.Abstract, isNothing(pair.From))

	edits := section.section(title("Repeated edits"), "")
	for _, edit := range pair.Abstract.Edits {
		note := Count(edit.Lines, "line")
		if edit.Legend != "" {
			note += "; " + strings.ReplaceAll(edit.Legend, "$", `\$`) // two of them would be read as mathematics
		}
		edits.add(forEdits, 1, "repeated edit", fmt.Sprintf("- %s (%s)\n", codeSpan(edit.Summary), note))
	}
	if pair.Abstract.MoreEdits > 0 {
		edits.add(forEdits, pair.Abstract.MoreEdits, "repeated edit", fmt.Sprintf("- and %s more, left out here\n", Number(pair.Abstract.MoreEdits)))
	}

	excerpts := section.section(strings.TrimSuffix(title("First lines to read"), "\n"), "")
	rest := pair.Lines.ToRead
	for i, e := range pair.Abstract.Excerpts {
		text := "\n" + codeSpan(clip(e.Path, 0)) + "\n\n" + codeBlock("diff", e.Diff)
		if rest -= e.Lines; i == len(pair.Abstract.Excerpts)-1 && rest > 0 {
			text += "\nLeft out here: " + Count(rest, "more line") + " to read, which the full report has.\n"
		}
		excerpts.add(forExcerpts+i, 1, "excerpt", text)
	}
}

// ledger accounts for every changed line, and for the files that have none to show.
func ledger(pair *Entry) string {
	l, c := pair.Lines, pair.Counts
	if c.Changed == 0 {
		return "No file differs."
	}
	text := fmt.Sprintf("%s changed in %s (+%s −%s): **%s to read**", Count(l.Changed(), "line"), Count(c.Changed, "file"),
		Number(l.Added), Number(l.Deleted), Number(l.ToRead))
	kinds, code := l.ToReadByKind, l.CodeByKind
	if l.ToRead > 0 {
		text += " (" + tally(share{l.Logic(), "logic"}, share{code.Types, "types"}, share{code.Data, "data"},
			share{code.Builds, "builds"}, share{kinds.Comments, "comments"}, share{kinds.Tests, "tests"}, share{kinds.Docs, "docs"}) + ")"
	}
	if rest := tally(share{l.Changed() - l.ToRead - l.SetAside, "folded on evidence"}, share{l.SetAside, "set aside unproved"}); rest != "" {
		text += ", " + rest
	}
	if unshownFiles(c) > 0 {
		text += ". Files without readable lines: " + tally(share{c.Binary, "binary"}, share{c.Minified, "minified"},
			share{c.ModeOnly, "changed in mode"}, share{c.NotCompared, "not compared"})
	}
	return text + "."
}

func signalLine(s signal.Signal) string {
	level := string(s.Level)
	if s.Reaches(signal.High) {
		level = "**high**"
	}
	line := "- " + level + " " + codeSpan(s.ID) + ": " + sentence(s.Message)
	if place := clip(s.Path, 0); place != "" {
		if s.Line > 0 {
			place += fmt.Sprintf(":%d", s.Line)
		}
		if line += " See " + codeSpan(place); len(s.Others) > 0 {
			line += " and " + Count(len(s.Others)+s.Omitted, "more place")
		}
		line += "."
	}
	if s.Accepted != "" {
		line += " **Accepted:** " + sentence(s.Accepted)
	}
	return line + "\n"
}

func describeMetadata(section *part, pair *Abstract, isNew bool) {
	for _, note := range pair.MetadataNotes {
		section.add(forMetadata, 1, "metadata change", "- "+sentence(note)+"\n")
	}
	for _, c := range pair.Changes {
		section.add(forMetadata, 1, "metadata change", changeLine(c))
	}
	if pair.MoreChanges > 0 {
		section.add(forMetadata, pair.MoreChanges, "metadata change", fmt.Sprintf("- and %s more, left out here\n", Number(pair.MoreChanges)))
	}
	if len(pair.Changes)+len(pair.MetadataNotes) == 0 {
		section.add(forMetadata, 0, "metadata change", "- No dependency, script, command, runtime, licence or repository changed.\n")
	}
	describe := func(size meta.Size) string {
		return humanize.Bytes(uint64(size.Bytes)) + " in " + Count(size.Files, "file")
	}
	size := describe(pair.NewSize)
	if old := describe(pair.OldSize); old != size && !isNew {
		size = old + " → " + size
	}
	section.add(forMetadata, 0, "metadata change", "- Unpacked: "+size+"\n")
}

func changeLine(c meta.Change) string {
	subject := c.Label()
	if c.Name != "" {
		subject += " " + codeSpan(c.Name)
	}
	switch {
	case c.Old == "":
		return "- Added " + subject + ": " + codeSpan(c.New) + "\n"
	case c.New == "":
		return "- Removed " + subject + ": " + codeSpan(c.Old) + "\n"
	}
	return "- Changed " + subject + ": " + codeSpan(c.Old) + " → " + codeSpan(c.New) + "\n"
}
