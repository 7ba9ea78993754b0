package render

import (
	"slices"
	"strings"
	"time"

	"diffpress/content/tree"
	"diffpress/diff/report"
	"diffpress/diff/signal"
)

// A column of the table is left out if none of its cells has anything to say.
type column struct {
	title string
	cell  func(*Entry) string
}

func (d Digest) columns() []column {
	return []column{
		{"Step", func(pair *Entry) string { return step(pair, codeCell) + stepRemark(pair) }},
		{"Use", func(pair *Entry) string { return use(pair.Use, codeCell) }},
		{"Age", d.age},
		{"Logic", logicCell},
		{"Signals", signalsCell},
		{"Breaking", breakingCell},
		{"Origin", originCell},
		{"Review", reviewCell},
	}
}

func (d Digest) addTable(document *part, rows []*row) {
	columns := slices.DeleteFunc(d.columns(), func(c column) bool {
		return !slices.ContainsFunc(rows, func(r *row) bool { return c.cell(r.Entry) != "" })
	})
	head := "\n| Package |"
	for _, c := range columns {
		head += " " + c.title + " |"
	}
	table := document.list(head+"\n|"+strings.Repeat("---|", len(columns)+1)+"\n", "", "table row")
	for _, r := range rows {
		line := "| " + d.name(r, codeCell) + " |"
		for _, c := range columns {
			line += " " + c.cell(r.youngest()) + " |"
		}
		table.add(forTable, line+"\n")
	}
}

// youngest returns the member whose release came last, which is the one whose age matters.
func (r *row) youngest() *Entry {
	return slices.MaxFunc(r.members, func(a, b *Entry) int { return a.To.Uploaded().Compare(b.To.Uploaded()) })
}

func stepRemark(pair *Entry) string {
	from, to := pair.From.Version, pair.To.Version
	if from != "" && to != "" && pair.From.Package == pair.To.Package && pair.Package.Ecosystem.Known() &&
		pair.Package.Ecosystem.CompareVersions(from, to) > 0 {
		return " (**down**)"
	}
	return ""
}

func use(u tree.Use, code func(string) string) string {
	relation := string(u.Relation)
	if u.Relation == tree.Transitive && len(u.Through) > 0 {
		relation = "through " + code(clip(u.Through[0], 0))
		if more := len(u.Through) - 1 + u.More; more > 0 {
			relation += " +" + Number(more)
		}
	}
	return commas(relation, map[tree.Scope]string{tree.RunTime: "run time", tree.Development: "dev"}[u.Scope])
}

func (d Digest) age(pair *Entry) string {
	const day = 24 * time.Hour
	switch age := d.Now.Sub(pair.To.Uploaded()); {
	case d.Now.IsZero() || pair.To.Uploaded().IsZero():
		return ""
	case age < 2*day:
		return "**" + Count(max(0, int(age.Hours())), "hour") + "**"
	case age < 90*day:
		return Count(int(age/day), "day")
	case age < 730*day:
		return Count(int(age/(30*day)), "month")
	default:
		return Count(int(age/(365*day)), "year")
	}
}

// logicCell also names what can run and is not among those lines, so that a small number never says less than is so.
func logicCell(pair *Entry) string {
	switch {
	case pair.Failure != nil && pair.Failure.HashConflict:
		return "**does not match its hash**"
	case pair.Failure != nil:
		return "**not compared**"
	}
	lines := pair.AllLines()
	edits := pair.RepeatedEdits
	binaries := pair.Counts.Binary
	if b := pair.Binaries; b != nil {
		edits = edits + b.RepeatedEdits
		binaries = b.Opened + b.NotOpened
	}
	beside := commas(some(edits, "repeated edit"), some(binaries, "binary file"), some(pair.Counts.Minified, "minified file"),
		some(pair.Counts.ModeOnly, "mode change"), tally(share{pair.Counts.NotCompared, "not compared"}))
	if lines.Logic() == 0 {
		code := lines.CodeByKind
		beside = commas(beside, tally(share{code.Types, "types"}, share{code.Data, "data"}, share{lines.SetAside, "set aside"}))
	}
	if beside != "" {
		beside = " (+ " + beside + ")"
	}
	return Number(lines.Logic()) + beside
}

func signalsCell(pair *Entry) string {
	var names []string
	for _, s := range pair.Signals {
		name := s.ID
		if s.Level == signal.High {
			name = "**" + name + "**"
		}
		if s.Accepted == "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	accepted := len(pair.Signals) - pair.Raised(signal.High) - pair.Raised(signal.Notice)
	return commas(append(names, tally(share{accepted, "accepted"}))...)
}

func originCell(pair *Entry) string {
	if pair.Origin == nil {
		return ""
	}
	return OriginVerdict(pair.Origin)
}

func reviewCell(pair *Entry) string {
	review := pair.Review
	if review == nil {
		return ""
	}
	cell := string(review.Status)
	if review.Is(report.Rejected) {
		cell = "**rejected**"
	}
	if slices.ContainsFunc(review.Records, func(r report.ReviewRecord) bool { return r.New }) {
		cell += " **in this change**"
	}
	if review.Lifted != nil {
		cell += ", **rejection removed**"
	}
	return cell
}
