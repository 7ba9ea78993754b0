package finding

import (
	"slices"

	"diffpress/content/tree"
	"diffpress/diff/phrase"
	"diffpress/diff/signal"
)

// lesserIndirect is the id of the remark that names the packages with any other finding.
const lesserIndirect = "indirect"

// WithIndirect adds to a direct dependency's findings what stands in its way among the packages that come with
// it: a high finding, or a newer runtime than it needs itself. The lesser ones get one remark together.
func (run Run) WithIndirect(p *Pair, findings []Finding) []Finding {
	if p.Use.Relation != tree.Direct {
		return findings
	}
	family := Run{Pairs: []Pair{*p}}
	for i := range run.Pairs {
		if other := &run.Pairs[i]; other.Use.Via == p.Package.Name && other.Package.Ecosystem == p.Package.Ecosystem {
			family.Pairs = append(family.Pairs, *other)
		}
	}
	if len(family.Pairs) == 1 {
		return findings
	}
	all := slices.Clone(findings)
	var lesser []Subject
	isRuntimeTold := false // the highest comes first
	for _, found := range family.Headlines() {
		isTold := found.ID == Runtime && isRuntimeTold
		isRuntimeTold = isRuntimeTold || found.ID == Runtime
		if isTold || !found.NeedsAttention() || slices.Contains(found.Subjects, p.Subject()) {
			continue
		}
		text := "Brings in " + quotedNames(found.Subjects) + ". " + found.Text
		indirect := Finding{ID: found.ID, Level: found.Level, Text: text, Subjects: []Subject{p.Subject()}}
		switch {
		case found.ID == Runtime:
			indirect.Label = found.Label
			indirect.Action = found.Action
		case found.Level == High:
			indirect.Label = "indirect high finding"
			indirect.Action = "See " + phrase.Quote(found.Subjects[0].Package.Name)
		case found.ID == signal.NewDependency: // what it adds is of the family too, and has its own findings
			continue
		default:
			lesser = append(lesser, found.Subjects...)
			continue
		}
		all = append(all, indirect)
	}
	if lesser != nil {
		all = append(all, Finding{
			ID: lesserIndirect, Level: Detail, Label: "indirect findings", Subjects: []Subject{p.Subject()},
			Text:   "It brings in packages with findings of their own: " + quotedNames(lesser) + ".",
			Action: "Then see its indirect rows",
		})
	}
	slices.SortStableFunc(all, func(a, b Finding) int { return a.rank() - b.rank() })
	return all
}

func quotedNames(subjects []Subject) string {
	var names []string
	for _, subject := range subjects {
		if !slices.Contains(names, subject.Package.Name) {
			names = append(names, subject.Package.Name)
		}
	}
	return phrase.QuotedSeries(names[:min(len(names), NamedSubjects)], len(names))
}
