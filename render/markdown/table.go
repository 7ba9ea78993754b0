package markdown

import (
	"cmp"
	"slices"
	"strings"

	"diffpress/content/tree"
	"diffpress/diff/finding"
	"diffpress/diff/phrase"
	"diffpress/diff/signal"
)

const (
	rowsInSight   = 40
	actionsInCell = 2
	oneLineAction = 34 // bytes, past which a step has the cell to itself
	unbrokenStep  = 26 // bytes of two versions that stay on one line
)

const tableKey = "Names and signatures are compared, and behaviour is not: that is left to your tests. " +
	"How you use a package that you do not import cannot be seen in your code.\n"

var packageNoun = noun{"package", "packages"}

// A column is left out if none of its cells has anything to say. All fit 800 pixels.
type column struct {
	title string
	cell  func(*row) string
}

func (s Summary) columns() []column {
	return []column{
		{"Package", func(r *row) string { return s.name(r, codeCell) }},
		{"Version", s.versionCell},
		{"Found", foundCell},
		{"Next step", actionCell},
	}
}

// addTable takes at most so many lines in sight. The rows past those, which are the quietest, are collapsed.
func (s Summary) addTable(section *part, rows []*row, lines int) {
	const headAndOverflow = 4 // with the key
	first := rows[:min(len(rows), rowsInSight, lines-headAndOverflow)]
	slices.SortStableFunc(first, func(a, b *row) int { return a.tableGroup() - b.tableGroup() })
	s.addRows(section, first, forSight)
	if len(first) > 0 {
		section.section("\n", "").add(forSight, 0, tableKey)
	}
	rest := rows[len(first):]
	packages := 0
	for _, r := range rest {
		packages += len(r.members)
	}
	title := phrase.Count(packages, "more package")
	if len(rest) > 0 && !slices.ContainsFunc(rest[0].findings, finding.Finding.NeedsAttention) {
		title += ", with nothing that needs attention"
	}
	s.addRows(section.details(title), rest, forOverflow)
}

// tableGroup keeps the direct dependencies together, below the packages with a high finding.
func (r *row) tableGroup() int {
	isHigh := func(f finding.Finding) bool { return f.NeedsAttention() && f.Level == finding.High }
	return slices.Index([]bool{slices.ContainsFunc(r.findings, isHigh), r.Use.Relation != tree.Transitive, true}, true)
}

func (s Summary) addRows(section *part, rows []*row, t tier) {
	columns := slices.DeleteFunc(s.columns(), func(c column) bool {
		return !slices.ContainsFunc(rows, func(r *row) bool { return c.cell(r) != "" })
	})
	head := "\n|"
	for _, c := range columns {
		head += " " + c.title + " |"
	}
	table := section.list(head+"\n|"+strings.Repeat("---|", len(columns))+"\n", packageNoun, 0)
	for _, r := range rows {
		line := "|"
		for _, c := range columns {
			line += " " + c.cell(r) + " |"
		}
		table.total += len(r.members)
		table.add(t, len(r.members), line+"\n")
	}
}

func (s Summary) versionCell(r *row) string {
	marks := s.marks(r)
	if r.Use.Relation == tree.Transitive {
		marks = commas(marks, "indirect")
	}
	step := withoutBuilds(r.Subject().Versions)
	cell := strings.ReplaceAll(versions(step), "|", `\x7c`)
	if len(step) <= unbrokenStep {
		cell = unbroken(cell)
	}
	if notes := notesLink(r.Links); notes != "" && !r.IsNew() && r.Use.Relation != tree.Transitive {
		marks = commas(marks, linkTo("notes", notes))
	}
	if marks != "" {
		cell += "<br>" + unbroken(marks)
	}
	return cell
}

// unbroken keeps a browser from wrapping a cell, which it does first to those with the shortest words.
func unbroken(text string) string { return strings.ReplaceAll(text, " ", "\u00a0") }

// withoutBuilds shortens "1.1+spec-1 → 1.2+spec-1" by the build metadata, if both versions have the same.
func withoutBuilds(step string) string {
	from, to, _ := strings.Cut(step, " → ")
	from, oldBuild, _ := strings.Cut(from, "+")
	to, newBuild, _ := strings.Cut(to, "+")
	if oldBuild == "" || oldBuild != newBuild {
		return step
	}
	return from + " → " + to
}

// plainLabels stand in for the ids of signals that do not explain themselves.
var plainLabels = map[string]string{
	signal.InstallHook: "runs code at install", signal.NewDependency: "adds a dependency", signal.Binary: "compiled code",
	signal.BuildOnly: "built files differ", signal.NewHost: "names a new host", signal.NewCapability: "new system access",
	signal.Executable: "new executable", signal.License: "licence changed",
}

// foundCell has a line on breaking changes, and one on all else. Where the first has nothing to say
// of an indirect dependency, there is room for what brings it in.
func foundCell(r *row) string {
	words, isGrave := r.Compatibility()
	if isGrave {
		words = "**" + words + "**"
	}
	if words == "" && r.Use.Via != "" {
		return inLines(unbroken(otherLabels(r)), "via "+codeCell(clip(r.Use.Via)))
	}
	return unbroken(inLines(words, otherLabels(r)))
}

func otherLabels(r *row) string {
	var labels []string
	for _, found := range r.findings {
		label := cmp.Or(plainLabels[found.Label], found.Label)
		switch {
		case label == "" || found.IsOnInterface():
			continue
		case found.Accepted != "":
			label = "accepted"
		case found.Level == finding.High:
			label = "**" + label + "**"
		}
		if !slices.Contains(labels, label) {
			labels = append(labels, label)
		}
	}
	if labels == nil && r.ChangedBinaries() > 0 {
		return "binaries changed"
	}
	if len(labels) > 1 {
		return labels[0] + ", +" + phrase.Count(len(labels)-1, "finding")
	}
	return commas(labels...)
}

func actionCell(r *row) string {
	var actions []string
	for _, action := range r.actions[:min(len(r.actions), actionsInCell)] {
		if len(actions) > 0 && max(len(r.actions[0]), len(action)) > oneLineAction {
			break
		}
		actions = append(actions, strings.ReplaceAll(sentence(clipTo(action, lineWidth)), "|", `\x7c`))
	}
	return inLines(actions...)
}

func inLines(lines ...string) string {
	return strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" }), "<br>")
}
