package markdown

import (
	"slices"
	"strings"
	"time"

	"diffpress/content/tree"
	"diffpress/diff/finding"
	"diffpress/diff/phrase"
)

// A column of the table is left out if none of its cells has anything to say.
type column struct {
	title string
	cell  func(*Entry) string
}

func (d Summary) columns() []column {
	return []column{
		{"Step", func(pair *Entry) string { return step(pair, codeCell) + stepRemark(pair) }},
		{"Use", func(pair *Entry) string { return use(pair.Use, codeCell) }},
		{"Age", d.age},
		{"Logic", logicCell},
		{"Findings", findingsCell},
	}
}

func (d Summary) addTable(document *part, rows []*row) {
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
			relation += " +" + phrase.Number(more)
		}
	}
	return commas(relation, map[tree.Scope]string{tree.RunTime: "run time", tree.Development: "dev"}[u.Scope])
}

func (d Summary) age(pair *Entry) string {
	const day = 24 * time.Hour
	switch age := d.Now.Sub(pair.To.Uploaded()); {
	case d.Now.IsZero() || pair.To.Uploaded().IsZero():
		return ""
	case age < 2*day:
		return "**" + phrase.Count(max(0, int(age.Hours())), "hour") + "**"
	case age < 90*day:
		return phrase.Count(int(age/day), "day")
	case age < 730*day:
		return phrase.Count(int(age/(30*day)), "month")
	default:
		return phrase.Count(int(age/(365*day)), "year")
	}
}

// logicCell also names what can run and is not among those lines, so that a small number never says less than is so.
func logicCell(pair *Entry) string {
	if pair.Failure != nil {
		return ""
	}
	lines := pair.AllLines()
	beside := commas(finding.BeyondLines(&pair.Summary)...)
	if lines.Logic() == 0 {
		beside = commas(beside, tally(share{lines.CodeByKind.Types, "types"}, share{lines.CodeByKind.Data, "data"}))
	}
	if beside != "" {
		beside = " (+ " + beside + ")"
	}
	return phrase.Number(lines.Logic()) + beside
}

func findingsCell(pair *Entry) string {
	var labels []string
	for _, found := range pair.Findings() {
		label := found.Label
		if label != "" && found.Accepted != "" {
			label = "accepted"
		} else if label != "" && found.Level == finding.High {
			label = "**" + label + "**"
		}
		if !slices.Contains(labels, label) {
			labels = append(labels, label)
		}
	}
	return commas(labels...)
}
