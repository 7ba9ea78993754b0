package web

import (
	"cmp"
	"slices"

	"diffpress/diff"
	"diffpress/diff/finding"
	"diffpress/diff/fold"
	"diffpress/diff/record"
	"diffpress/diff/report"
	"diffpress/render"
)

// A reportLedger accounts for every changed line.
type reportLedger struct {
	report.Lines
	Files                   int // that differ
	Listed                  int // in the file list: those, less the repacked ones, and with the diffs against the commit
	Repacked, AgainstCommit int
	NoFile                  string   // stands for the headline where no file differs
	Beyond                  []string // what the lines to read leave out
	Bar                     []indexBarPart
	Groups                  []ledgerGroup
}

// A ledgerGroup is one colour of the bar.
type ledgerGroup struct {
	Class, Label string
	Lines        int
	Parts        []ledgerPart
}

type ledgerPart struct {
	Label string
	Lines int
}

func newReportLedger(files *reportFiles, entry *finding.Pair) reportLedger {
	rep := files.report
	byKind := map[fold.Kind]int{}
	for _, f := range rep.Folds {
		if f.Recurring {
			f.Kind = fold.Edit // where the page shows it
		}
		byKind[f.Kind] += f.Lines
	}
	kinds := rep.Lines.ToReadByKind
	derived := ledgerGroup{Class: "derived", Label: "other code"}
	derived.add("types", rep.Lines.CodeByKind.Types)
	derived.add("data", rep.Lines.CodeByKind.Data)
	derived.add("builds", rep.Lines.CodeByKind.Builds)
	prose := ledgerGroup{Class: "prose", Label: "more to read"}
	prose.add("comments", kinds.Comments)
	prose.add("tests", kinds.Tests)
	prose.add("docs", kinds.Docs)
	folded := ledgerGroup{Class: "folded", Label: "folded"}
	aside := ledgerGroup{Class: "aside", Label: "set aside unread"}
	for _, kind := range fold.Kinds {
		if kind.Unproved {
			aside.add(kind.Label, byKind[kind.Kind])
		} else {
			folded.add(kind.Label, byKind[kind.Kind])
		}
	}
	groups := []ledgerGroup{{Class: "code", Label: "logic to read", Lines: rep.Lines.Logic()}, derived, prose, folded, aside}
	return reportLedger{
		Lines: rep.Lines, Files: rep.Counts.Changed, Listed: len(rep.Files), Repacked: len(files.repacked),
		AgainstCommit: len(rep.Files) + len(files.repacked) - rep.Counts.Changed, NoFile: entry.NoFileDiffers(),
		Beyond: finding.BeyondLines(&entry.Summary), Bar: indexBar(rep.Lines),
		Groups: slices.DeleteFunc(groups, func(g ledgerGroup) bool { return g.Lines == 0 }),
	}
}

func (g *ledgerGroup) add(label string, lines int) {
	if lines > 0 {
		g.Lines += lines
		g.Parts = append(g.Parts, ledgerPart{label, lines})
	}
}

// A reportRecord is the verdict on a wheel's RECORD.
type reportRecord struct {
	Entries int
	Faults  shortList[recordFault]
}

type recordFault struct {
	Path, Problem, Href string
}

func reportRecords(rep *report.Report, files *reportFiles) (records []reportRecord) {
	for _, checked := range rep.Records {
		var faults []recordFault
		add := func(found []record.Fault, problem string) {
			for _, fault := range found {
				link := files.link(diff.Place{Path: checked.Path, Line: fault.Line + 1})
				if fault.Line < 0 {
					link = files.link(diff.Place{Path: fault.Path})
				}
				faults = append(faults, recordFault{cmp.Or(render.Visible(fault.Path), "A row"), problem, link.Href()})
			}
		}
		add(checked.Wrong, "does not agree with the file")
		add(checked.Unlisted, "is not listed")
		add(checked.Missing, "is listed, but absent")
		records = append(records, reportRecord{checked.Entries, shorten(faults, 3, 3)})
	}
	return records
}
