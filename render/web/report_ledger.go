package web

import (
	"cmp"
	"html/template"
	"slices"

	"diffpress/diff"
	"diffpress/diff/fold"
	"diffpress/diff/report"
	"diffpress/render"
	"diffpress/render/web/internal/sheet"
)

const (
	// openRules is how many repeated edits show at first.
	openRules = 6
	// examplesLimit bounds the bytes of plain examples. The script draws the rest when a rule is opened.
	examplesLimit = 40 << 10
)

// A reportLedger accounts for every changed line.
type reportLedger struct {
	report.Lines
	Files  int
	Beyond []string // what the lines to read leave out
	Bar    []indexBarPart
	Groups []ledgerGroup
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

func newReportLedger(rep *report.Report, entry *render.Entry) reportLedger {
	byKind := map[fold.Kind]int{}
	for _, f := range rep.Folds {
		if f.Recurring {
			f.Kind = fold.Edit // where the page shows it
		}
		byKind[f.Kind] += f.Lines
	}
	kinds := rep.Lines.ToReadByKind
	prose := ledgerGroup{Class: "prose", Label: "more to read"}
	prose.add("comments", kinds.Comments)
	prose.add("tests", kinds.Tests)
	prose.add("docs", kinds.Docs)
	folded, aside := ledgerGroup{Class: "folded", Label: "folded"}, ledgerGroup{Class: "aside", Label: "set aside unproved"}
	for _, l := range foldLabels {
		if l.kind.SetAside() {
			aside.add(l.label, byKind[l.kind])
		} else {
			folded.add(l.label, byKind[l.kind])
		}
	}
	groups := []ledgerGroup{{Class: "code", Label: "code to read", Lines: kinds.Code}, prose, folded, aside}
	return reportLedger{rep.Lines, rep.Counts.Changed, beyondLines(entry), indexBar(rep.Lines),
		slices.DeleteFunc(groups, func(g ledgerGroup) bool { return g.Lines == 0 })}
}

func (g *ledgerGroup) add(label string, lines int) {
	if lines > 0 {
		g.Lines, g.Parts = g.Lines+lines, append(g.Parts, ledgerPart{label, lines})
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
	for _, record := range rep.Records {
		var faults []recordFault
		add := func(found []fold.RecordFault, problem string) {
			for _, fault := range found {
				link := files.linkToPath(record.Path, diff.New.String(), fault.Line+1)
				if fault.Line < 0 {
					link = files.linkToPath(fault.Path, diff.New.String(), 0)
				}
				faults = append(faults, recordFault{cmp.Or(render.Visible(fault.Path), "A row"), problem, link.Href})
			}
		}
		add(record.Wrong, "does not agree with the file")
		add(record.Unlisted, "is not listed")
		add(record.Missing, "is listed, but absent")
		records = append(records, reportRecord{record.Entries, shorten(faults, 10, 10)})
	}
	return records
}

// A reportRule is a repeated edit.
type reportRule struct {
	ID, Before, After string
	Sites, Files      int
	Example           template.HTML
	Source            sheet.Link
}

func reportRules(rep *report.Report, files *reportFiles) shortList[reportRule] {
	folds := slices.DeleteFunc(slices.Clone(rep.Folds), func(f fold.Fold) bool { return !f.Recurring })
	slices.SortStableFunc(folds, func(a, b fold.Fold) int { return len(b.Sites) - len(a.Sites) })
	examples := &sheet.Plain{Limit: examplesLimit}
	rules := make([]reportRule, len(folds))
	for i, f := range folds {
		card := files.byFile[f.Example.File]
		rule := reportRule{ID: ruleAnchor(f), Before: render.Visible(f.Before), After: render.Visible(f.After), Sites: len(f.Sites)}
		if rule.Source = card.linkTo(diff.New, f.Example.New.Start+1); f.Example.New.Len() == 0 {
			rule.Source = card.linkTo(diff.Old, f.Example.Old.Start+1)
		}
		for at, site := range f.Sites {
			if at == 0 || site.File != f.Sites[at-1].File {
				rule.Files++
			}
		}
		start := len(examples.HTML)
		if examples.Example(card.rows, f.Example.Old, f.Example.New); !examples.Full() {
			rule.Example = template.HTML(examples.HTML[start:])
		}
		rules[i] = rule
	}
	return shorten(rules, openRules, len(rules))
}
