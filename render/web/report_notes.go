package web

import (
	"slices"

	"diffpress/diff"
	"diffpress/diff/fold"
	"diffpress/diff/lines"
	"diffpress/diff/phrase"
	"diffpress/diff/report"
	"diffpress/diff/signal"
	"diffpress/render"
	"diffpress/render/web/internal/sheet"
)

// echoLinks is how many of a run's repeats its note links to. Each of the others still links back.
const echoLinks = 4

func foldReasons(folds []fold.Fold) []sheet.Reason {
	reasons := make([]sheet.Reason, len(folds))
	for i, f := range folds {
		switch {
		case f.Recurring:
			reasons[i] = sheet.Reason{Label: fold.Edit.Traits().Label, Detail: "“" + render.Visible(f.Summary) + "”"}
		case f.Kind.SetAside():
			reasons[i].Label = f.Kind.Traits().Label + " (set aside unread)"
		default:
			reasons[i].Label = f.Kind.Traits().Label
		}
	}
	return reasons
}

// addNotes puts under each line what the report knows of it.
func (f *reportFiles) addNotes() {
	for _, s := range f.report.Signals {
		class := "signal " + signalClass(s)
		text := s.ID + ": " + s.Message
		for _, place := range append([]diff.Place{s.Place}, s.Others...) {
			if card, _ := f.locate(place); card != nil {
				card.badge(s.ID, signalClass(s))
				f.note(place, sheet.Note{Class: class, Text: text})
			}
		}
	}
	for _, card := range f.Cards {
		if card.rows != nil {
			f.addNearMisses(card)
			card.leadingNotes = len(card.rows.Notes)
		}
	}
}

func signalClass(s signal.Signal) string {
	if s.Accepted != "" {
		return "accepted"
	}
	return string(s.Level)
}

func (f *reportFiles) addNearMisses(card *fileCard) {
	for i, miss := range card.file.NearMisses {
		note := sheet.Note{Class: "near"}
		previous := card.file.NearMisses[max(i-1, 0)]
		// The words are said once for neighbours.
		if i == 0 || previous.Fold != miss.Fold || miss.Line-previous.Line > 2*lines.Context {
			rule := f.report.Folds[miss.Fold]
			note.Text = "Near miss: close to a repeated edit, but not the same:"
			note.Links = []sheet.Link{{Name: render.Visible(rule.Summary), Address: "#" + ruleAnchor(rule)}}
		}
		card.badge("near miss", "notice")
		card.rows.AddNote(diff.New, miss.Line, 0, note)
	}
}

// notedRows returns a card's sheet with all its notes, sorted. Those that link repeated and moved lines are
// made here and not kept, since a large report has hundreds of thousands.
func (f *reportFiles) notedRows(card *fileCard) *sheet.Sheet {
	rows := *card.rows
	echoes := distinctEchoes(card.file)
	rows.Notes = make([]sheet.Note, 0, len(card.rows.Notes)+len(echoes)+countTwins(card.file))
	rows.Notes = append(rows.Notes, card.rows.Notes[:card.leadingNotes]...)
	f.addEchoes(&rows, echoes)
	f.addTwins(&rows, card.file)
	rows.Notes = append(rows.Notes, card.rows.Notes[card.leadingNotes:]...)
	rows.SortNotes()
	return &rows
}

func (f *reportFiles) addEchoes(rows *sheet.Sheet, echoes []fold.Echo) {
	for _, echo := range echoes {
		note := sheet.Note{Class: "echo", Text: "Repeated from here in " + phrase.Count(len(echo.Repeats), "other place")}
		if len(echo.Repeats) > echoLinks {
			note.Text += ", among them"
		}
		note.Text += ":"
		for _, place := range echo.Repeats[:min(len(echo.Repeats), echoLinks)] {
			note.Links = append(note.Links, f.noteLink(place))
		}
		rows.AddNote(echo.On(), echo.Line-1, 0, note)
	}
}

func (f *reportFiles) addTwins(rows *sheet.Sheet, file *report.File) {
	for _, side := range diff.Sides {
		for _, run := range file.Runs[side] {
			if run.Twin == nil {
				continue
			}
			text := "Shown at"
			if f.report.Folds[run.Fold].Kind == fold.Moved {
				text = [...]string{diff.Old: "Moved to", diff.New: "Moved from"}[side]
			}
			rows.AddNote(side, run.Start, 0,
				sheet.Note{Class: "twin", Text: text, Links: []sheet.Link{f.noteLink(run.Twin.Place)}})
		}
	}
}

func countTwins(file *report.File) (count int) {
	for _, runs := range file.Runs {
		for _, run := range runs {
			if run.Twin != nil {
				count++
			}
		}
	}
	return count
}

// distinctEchoes leaves out the echo of a removed line when the line that replaced it is repeated in the same files.
func distinctEchoes(file *report.File) []fold.Echo {
	added := map[int][]diff.Place{}
	for _, echo := range file.Echoes {
		if echo.On() == diff.New {
			added[echo.Line-1] = echo.Repeats
		}
	}
	pairs := file.Pairs()
	return slices.DeleteFunc(slices.Clone(file.Echoes), func(echo fold.Echo) bool {
		at, paired := slices.BinarySearchFunc(pairs, echo.Line-1,
			func(pair diff.Pair, line int) int { return int(pair.Old) - line })
		return echo.On() == diff.Old && paired &&
			slices.EqualFunc(echo.Repeats, added[int(pairs[at].New)], func(a, b diff.Place) bool { return a.Path == b.Path })
	})
}
